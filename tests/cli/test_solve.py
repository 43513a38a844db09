import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import strips
from strips.cli import common
from strips.cli import output as writing
from strips.cli.progress import Display
from strips.planner import ENGINES

DELIVERY = "domain.pddl problem.pddl"
CHEAPEST = 50  # 21 minutes of driving, 17 of riding and 12 of handling


def test_the_plan_is_printed_and_saved_and_valid(command):
    code, output, errors = command("solve domain.pddl --plan-file plan problem.pddl")
    assert (code, errors) == (0, "")
    assert output == Path("plan").read_text()
    assert output.endswith(" (general cost)\n")
    assert command(f"validate {DELIVERY} plan")[0] == 0
    assert sorted(os.listdir()) == ["domain.pddl", "monkey.strips", "plan", "problem.pddl"]


@pytest.mark.parametrize("mode", ["--optimal", "--anytime"])
def test_json(command, mode):
    code, output, errors = command(f"solve {DELIVERY} {mode} --json --plan-file plan")
    report = json.loads(output)
    assert (code, errors, report["status"], report["cost"], report["optimal"]) == (0, "", "solved", CHEAPEST, True)
    assert report["plan"] == Path("plan").read_text().splitlines()[:-1]
    assert "read_seconds" in report["stats"]


def test_the_trace_goes_to_standard_error(command):
    code, output, errors = command("solve monkey.strips --trace")
    assert code == 0
    assert output == command("solve monkey.strips --engine means-ends")[1]
    assert "BananasAt(" in errors


def test_unsolvable_gives_the_reason_and_points_to_explain(command):
    Path("problem.pddl").write_text(Path("problem.pddl").read_text().replace("(has-cool-box van)", ""))
    code, output, errors = command(f"solve {DELIVERY} --plan-file plan")
    assert (code, output) == (11, "")
    assert "(at vaccines hospital)" in errors
    assert f"strips explain {DELIVERY}" in errors
    assert not Path("plan").exists()


@pytest.mark.parametrize(("limit", "code", "status"), [("time", 23, "out_of_time"), ("memory", 22, "out_of_memory")])
def test_a_limit_that_strikes_while_reading(command, limit, code, status):
    ended, output, _ = command(f"solve {DELIVERY} --{limit}-limit 0 --json")
    assert (ended, json.loads(output)["status"], json.loads(output)["plan"]) == (code, status, None)


def test_ctrl_c_prints_the_best_plan_once(command, monkeypatch):
    def write_and_interrupt(path, text):
        writing.write_file(path, text)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("strips.cli.solve.write_file", write_and_interrupt)
    code, output, _ = command(f"solve {DELIVERY} --anytime --plan-file plan")
    assert (code, output) == (130, Path("plan").read_text())
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_an_unwritable_plan_file_does_not_lose_the_plan(command):
    code, output, errors = command(f"solve {DELIVERY} --anytime --plan-file absent/plan")
    assert code == 31
    assert output.endswith(f"; cost = {CHEAPEST} (general cost)\n")
    assert errors == "strips: error: cannot write absent/plan: No such file or directory\n"


def test_a_full_disk_leaves_the_old_file_whole(command, monkeypatch):
    def write_half(path, mode, text):
        Path(path).write_text(text[:10])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("plan").write_text("old")
    before = os.listdir()
    monkeypatch.setattr(writing, "_write", write_half)
    code, output, errors = command("solve monkey.strips --plan-file plan")
    assert (code, Path("plan").read_text(), os.listdir()) == (31, "old", before)
    assert "No space left" in errors
    assert "; cost = 4" in output


def test_a_closed_pipe_does_not_lose_the_plan(command):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    line = [sys.executable, "-m", "strips", "solve", *DELIVERY.split()]
    done = subprocess.run(line, stdout=writing_end, stderr=subprocess.PIPE, text=True)
    os.close(writing_end)
    message, plan = done.stderr.split("\n", 1)
    assert done.returncode == 31
    assert "cannot write to standard output" in message
    assert strips.validate(strips.load(*DELIVERY.split()), plan).valid


def test_progress_waits_half_a_second(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    now = [0.0]
    monkeypatch.setattr("strips.cli.progress.monotonic", lambda: now[0])
    display = Display()
    for now[0], shown in (0.4, False), (0.6, True):
        display.show(strips.Progress("searching", 0.0, 12.0, {"expanded": 1234}))
        assert ("expanded 1,234" in capsys.readouterr().err) is shown
    display.close()


def test_the_help_sets_each_engine_apart_from_its_description(command):
    listing = command("solve --help")[1].split("engines:\n")[1].split("\n\n")[0]
    assert [line.split()[0] for line in listing.splitlines()] == list(ENGINES)


@pytest.mark.parametrize(
    ("options", "seconds", "megabytes"),
    [("30m 2G", 1800, 2048), ("2H 512KB", 7200, 0.5), ("1e1 1e2", 10, 100), ("1.5s 500M", 1.5, 500)],
)
def test_limits_may_have_units(options, seconds, megabytes):
    first, second = options.split()
    assert (common.seconds(first), common.megabytes(second)) == (seconds, megabytes)


def test_the_options_of_an_experiment(command):
    assert command("solve domain.pddl problem.pddl --work-limit 1e3")[0] == 12
    assert command("solve domain.pddl problem.pddl --time-limit 2G")[0] == 2
    code, output, _ = command("solve domain.pddl problem.pddl --anytime --seed 7 --time-limit inf --json")
    answer = json.loads(output)
    costs, seconds = ([each[name] for each in answer["improvements"]] for name in ("cost", "seconds"))
    assert (code, costs[-1]) == (0, answer["cost"])
    assert costs == sorted(set(costs), reverse=True) and seconds == sorted(seconds)


def test_many_plans(command):
    code, output, _ = command("solve monkey.strips --top 3 --plan-file plan")
    texts = output.split("\n\n")
    assert (code, len(set(texts))) == (0, 3)
    assert [Path(f"plan.{i}").read_text().strip() for i in (1, 2, 3)] == [text.strip() for text in texts]
    code, output, _ = command("solve monkey.strips --top 9 --kind all --max-cost 4 --json")
    assert (code, [plan["cost"] for plan in json.loads(output)["plans"]]) == (0, [4])
    code, output, errors = command("solve monkey.strips --top 9999999 --kind all --work-limit 2e6 --json")
    assert code == 12 and json.loads(output)["plans"] and "work limit reached after" in errors
    assert command("solve monkey.strips --top 2 --max-cost 3")[0] == 12
    assert command("solve monkey.strips --kind all")[0] == 2
