import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import psutil
import pytest
from block_tasks import DOMAIN, task

from strips.batch.many import Packer
from strips.batch.parallel.workers import open_workers
from strips.cli import batch as command
from strips.cli import main

SAMPLES = Path(__file__).parent / "samples"
OUTPUT = Path("out.jsonl")
HARD = {"id": "hard", "problem": task(0, 60)[0]}  # for optimal search


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Within this process the workers are threads, which start for free."""
    monkeypatch.chdir(tmp_path)
    Path("domain.pddl").write_text(DOMAIN)
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(command, "open_workers", lambda *_: open_workers(thread, 1))
        yield


def write_tasks(tasks):
    Path("tasks.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in tasks))


def small(count):
    return [{"id": seed, "problem": task(seed, 3)[0]} for seed in range(count)]


def rows(path=OUTPUT):
    return [json.loads(line, parse_float=Decimal) for line in path.read_text().splitlines()]


def batch(*arguments):
    assert main(["batch", *(arguments or ["domain.pddl", "tasks.jsonl"]), "-o", str(OUTPUT)]) == 0
    return {(row["id"], row["occurrence"]): row["status"] for row in rows()}


def test_a_stored_file_of_version_1_is_resumed_and_still_written_the_same(capsys):
    shutil.copy(SAMPLES / "results-v1.jsonl", OUTPUT)
    stored = rows()
    batch(str(SAMPLES / "tasks.jsonl"), "--optimal")
    assert rows() == stored
    assert capsys.readouterr().err.startswith("6 tasks (6 done earlier) in ")
    OUTPUT.unlink()
    batch(str(SAMPLES / "tasks.jsonl"), "--optimal")
    fresh = {row["key"]: row for row in rows()}
    for row in stored:
        free = dict.fromkeys(["seconds", "stats", "reason", "error", "error_kind"])
        assert fresh[row["key"]] | free == row | free
    assert stored[0]["cost"] == Decimal("10000000000000000.35")


def test_problems_folders_plans_and_suites(capsys):
    for seed in range(2):
        Path(f"p{seed}.pddl").write_text(task(seed, 4)[0])
    assert batch("domain.pddl", ".") == {("p0.pddl", 1): "solved", ("p1.pddl", 1): "solved"}
    Path("p0.plan").write_text(task(0, 4)[1])
    assert batch("domain.pddl", ".", "--plans", ".") == {("p0.pddl", 1): "valid", ("p1.pddl", 1): "error"}
    OUTPUT.unlink()
    Path("suites").mkdir()
    suite = '\ufeff# easy\r\n../domain.pddl\t"../p0.pddl"\r\n\r\n../domain.pddl\t..\\p0.pddl\t../p0.plan\r\nword\r\n'
    Path("suites/all.tsv").write_bytes(suite.encode())
    assert batch("suites/all.tsv") == {
        ("../p0.pddl", 1): "solved",
        ("..\\p0.pddl", 1): "valid",
        ("all.tsv:5", 1): "error",
    }
    assert sorted(path.name for path in Path().glob("out*")) == ["out.jsonl"]


def test_rows_go_to_standard_output_without_a_file(capsys):
    write_tasks(small(3))
    assert main(["batch", "domain.pddl", "tasks.jsonl"]) == 0
    printed = capsys.readouterr()
    assert sorted(json.loads(line)["id"] for line in printed.out.splitlines()) == [0, 1, 2]
    assert printed.err.endswith(": 3 solved\n")


def test_a_bad_line_is_one_error_row(capsys):
    problem = task(1, 3)[0]
    write_tasks([{"id": [1]}, [], {"id": 7.0}, {"problem": problem, "plan": None}, {"problem": "\ud800"}, *small(1)])
    with open("tasks.jsonl", "a") as file:
        file.write('{"problem": \n' + "[" * 100_000)
    assert sorted(batch().values()) == ["error"] * 7 + ["solved"]
    assert any(str(row["error"]).startswith("tasks.jsonl:7:12: error: not JSON") for row in rows())
    assert 7 in [row["id"] for row in rows()]
    assert "\nThe first error was in tasks.jsonl:" in capsys.readouterr().err


def test_a_json_array_is_refused_as_a_whole(capsys):
    Path("tasks.json").write_text(json.dumps(small(2), indent=1))
    assert main(["batch", "domain.pddl", "tasks.json"]) == 31
    assert "one object a line" in capsys.readouterr().err


def test_only_changed_tasks_run_again_and_the_last_row_is_always_current():
    problem, plan = task(2)
    good, bad = ({"id": "same", "problem": problem, "plan": text} for text in (plan, ""))
    for tasks, statuses, count in (
        ([good, good], ["valid", "valid"], 2),
        ([good, good], ["valid", "valid"], 2),
        ([good, bad], ["valid", "invalid"], 3),
        ([good, good, good], ["valid"] * 3, 5),
    ):
        write_tasks(tasks)
        assert [status for _, status in sorted(batch().items())] == statuses
        assert len(rows()) == count
    Path("domain.pddl").write_text(DOMAIN.replace("put-down", "drop"))
    assert set(batch().values()) == {"invalid"}
    assert set(batch("domain.pddl", "tasks.jsonl", "--time-limit", "0").values()) == {"out_of_time"}


@pytest.mark.parametrize("lost", [1, 2, 50, -1, -15])
def test_a_torn_last_row_is_written_again(lost):
    write_tasks(small(3))
    batch()
    *whole, last = OUTPUT.read_bytes().splitlines(keepends=True)
    OUTPUT.write_bytes(b"".join(whole) + last[:-lost])
    batch()
    assert sorted(row["id"] for row in rows()) == [0, 1, 2]


@pytest.mark.parametrize("text", ["my notes", '{"id": 1}\n', '{"version": 2, "id": 1}', '{"version": 1, "id": \n'])
def test_a_file_of_anything_else_is_left_alone(text, capsys):
    write_tasks(small(1))
    OUTPUT.write_text(text)
    assert main(["batch", "domain.pddl", "tasks.jsonl", "-o", str(OUTPUT)]) == 31
    assert OUTPUT.read_text() == text
    assert capsys.readouterr().err.startswith("out.jsonl:1:1: error: ")


@pytest.mark.parametrize("arguments", [["none.tsv"], ["domain.pddl"], ["domain.pddl", "tasks.jsonl", "-o", "no/such"]])
def test_bad_arguments_get_a_message(arguments, capsys):
    write_tasks(small(1))
    assert main(["batch", *arguments]) == 31
    assert "error: " in capsys.readouterr().err


def start(rows_wanted):
    """A real run, once it has written that many rows."""
    if sys.platform == "win32":
        pytest.skip("a locked file cannot be read")
    arguments = ["batch", "domain.pddl", "tasks.jsonl", "-o", OUTPUT, "--optimal", "--workers", "2"]
    process = subprocess.Popen([sys.executable, "-m", "strips", *arguments], stderr=subprocess.PIPE, text=True)
    while not OUTPUT.exists() or OUTPUT.read_bytes().count(b"\n") < rows_wanted:
        assert process.poll() is None
        time.sleep(0.02)
    return process


@pytest.mark.parametrize("stop", ["kill", "interrupt"])
def test_a_stopped_run_leaves_no_workers_and_resumes(stop, capsys):
    write_tasks([HARD, *small(40)])
    process = start(10)
    assert main(["batch", "domain.pddl", "tasks.jsonl", "-o", str(OUTPUT)]) == 31
    assert "another batch" in capsys.readouterr().err
    process.kill() if stop == "kill" else process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=60)[1]  # the workers hold this pipe too, so they are gone
    assert stop == "kill" or (process.returncode == 130 and said.endswith("the same command resumes\n"))
    write_tasks(small(60))
    assert set(batch("domain.pddl", "tasks.jsonl", "--optimal").values()) == {"solved"}
    assert sorted(row["id"] for row in rows()) == list(range(60))


def test_a_crashed_worker_is_one_error_row():
    write_tasks([HARD, *small(20)])
    process = start(20)
    for worker in psutil.Process(process.pid).children():
        worker.kill()
    process.communicate(timeout=60)
    assert process.returncode == 0
    assert [row["status"] for row in rows()] == ["solved"] * 20 + ["error"]
    assert rows()[-1]["error"].startswith("WorkerCrashed: the worker process died")
    assert rows()[-1]["error_kind"] == "crash"


def test_a_file_too_large_for_the_memory_limit_costs_one_row_and_is_not_sent():
    Path("small.pddl").write_text(task(0, 3)[0])
    Path("padded.pddl").write_text(task(0, 3)[0] + " " * 3_000_000)
    files = "domain.pddl", "padded.pddl", "small.pddl"
    assert list(batch(*files, "--memory-limit", "10").values()) == ["out_of_memory", "solved"]
    OUTPUT.unlink()
    assert set(batch(*files, "--memory-limit", "0").values()) == {"out_of_memory"}


@pytest.mark.parametrize(
    ("fields", "again"),
    [
        ({"error": "WorkerCrashed: the worker process died", "error_kind": "crash"}, True),
        ({"error": "d:1:1: error: durative actions and timed conditions are not supported (':duration')"}, True),
        ({"error": "d:1:1: error: preferences are not supported ('preference')", "error_kind": "unsupported"}, False),
        ({"error": "p:1:1: error: unknown predicate 'x'", "error_kind": "bad_input"}, False),
        ({"error": "p:1:1: error: unknown predicate 'x'"}, False),
    ],
)
def test_which_errors_are_tried_again(fields, again):
    write_tasks(small(1))
    batch()
    OUTPUT.write_text(json.dumps(json.loads(OUTPUT.read_text()) | {"status": "error"} | fields) + "\n")
    batch()
    batch()
    assert [row["status"] for row in rows()] == ["error"] + ["solved"] * again


def test_a_suite_is_never_solved_when_it_should_be_graded():
    for folder, seed in (("a", 0), ("b", 1)):
        Path("plans", folder).mkdir(parents=True)
        Path(folder).mkdir()
        Path(folder, "p.pddl").write_text(task(seed, 4)[0])
        Path("plans", folder, "p.plan").write_text(task(seed, 4)[1])

    def statuses(lines, *flags):
        OUTPUT.unlink(missing_ok=True)
        Path("s.tsv").write_text("".join(f"domain.pddl\t{line}\n" for line in lines))
        return [status for _, status in sorted(batch("s.tsv", *flags).items())]

    assert statuses(["a/p.pddl\t", "b/p.pddl\tplans/b/p.plan\t"]) == ["error", "valid"]
    assert statuses(["a/p.pddl", "b/p.pddl\t"], "--plans", "plans") == ["valid", "valid"]
    assert statuses(["a/p.pddl", "b/p.pddl"], "--plans", "plans/a") == ["valid", "error"]
    assert statuses(["a/p.pddl\tplans/a/p.plan"], "--plans", "plans") == ["error"]
    write_tasks([{"problem": task(0, 4)[0], "Plan": "(stack a b)"}])
    assert main(["batch", "domain.pddl", "tasks.jsonl", "--plans", "plans"]) == 31
    assert batch()["tasks.jsonl:1", 1] == "error"


def test_no_other_file_is_touched():
    write_tasks(small(1))
    Path("out.jsonl.lock").write_text("mine")
    batch()
    assert Path("out.jsonl.lock").read_text() == "mine"


def test_a_file_system_without_locks_gets_a_warning(monkeypatch, capsys):
    def flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    write_tasks(small(1))
    assert batch() == {(0, 1): "solved"}
    assert "warning: cannot lock out.jsonl" in capsys.readouterr().err


def test_answers_are_graded_and_never_solved():
    problem, plan = task(2)
    first = plan.splitlines()[0]
    answers = [{"answer": f"Try this:\n{first}\n{plan}"}, {"plan": plan.splitlines()}, {"answer": "No idea."}, {}]
    write_tasks([{"id": number, "problem": problem} | answer for number, answer in enumerate(answers)])
    batch("domain.pddl", "tasks.jsonl", "--answers", "--lenient")
    *graded, missing = sorted(rows(), key=lambda row: row["id"])
    fields = [(row["status"], row["fault"], row["skipped"], row["goals_met"] == 1) for row in graded]
    assert fields == [("valid", None, [2], True), ("valid", None, [], True), ("invalid", "no_steps", [], False)]
    assert graded[1]["plan"] == plan.splitlines()
    assert missing["status"] == "error"
    Path("p.pddl").write_text(problem)
    assert batch("domain.pddl", "p.pddl", "--answers")["p.pddl", 1] == "error"


def test_a_problem_alone_is_sent_with_its_domain_and_runs_again_when_that_changes():
    Path("p.pddl").write_text(task(0, 3)[0])
    Path("s.tsv").write_text("p.pddl\n")
    assert (
        batch("p.pddl") == batch(".") == batch("s.tsv") == batch("domain.pddl", "p.pddl") == {("p.pddl", 1): "solved"}
    )
    assert len(rows()) == 1
    Path("domain.pddl").write_text(DOMAIN.replace("put-down", "drop"))
    batch("p.pddl")
    assert len(rows()) == 2
    assert [text.file for text in Packer([]).alone("p.pddl")[:2]] == ["domain.pddl", "p.pddl"]


def test_a_folder_is_searched_for_domains_once(monkeypatch):
    Path("domain.pddl").write_text(DOMAIN)
    for seed in range(3):
        Path(f"p{seed}.pddl").write_text(task(seed)[0])
    listed, real = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: listed.append(folder) or real(folder))
    assert set(batch("p0.pddl", "p1.pddl", "p2.pddl").values()) == {"solved"}
    assert listed.count(".") == 1
