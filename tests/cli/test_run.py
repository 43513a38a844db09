import json
from pathlib import Path

import pytest

from strips.cli import main

SHAKEY = Path(__file__).parents[2] / "examples/shakey-run"
RUN = ["run", str(SHAKEY / "world.strips")]
SCRIPT = ["--script", str(SHAKEY / "script.txt")]


def test_the_log_tells_the_story_in_the_users_spelling(capsys):
    assert main([*RUN, *SCRIPT]) == 0
    log, errors = capsys.readouterr()
    assert "surprise: expected BoxIn(Crate, Office); saw BoxIn(Crate, Hall)" in log
    assert "Push(Crate, Door2, Hall, Store) failed 3 times in a row" in log
    assert log.endswith("reached: the goal holds\n")
    assert not errors


def test_json_lines_repeat_with_the_seed(capsys):
    outputs = []
    for seed in "112":
        assert main([*RUN, *SCRIPT, "--json", "--failure-rate", "0.3", "--seed", seed]) == 0
        outputs.append([json.loads(line) for line in capsys.readouterr().out.splitlines()])
    assert outputs[0] == outputs[1] != outputs[2]
    assert outputs[0][0]["event"] == "planned" and outputs[0][0]["plan"][0].startswith("(go ")
    assert outputs[0][-1] == {"event": "finished", "status": "reached", "reason": "the goal holds"}


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--disturb", "after 1: not BoxIn(Crate, Office)"], 11, "unsolvable: there is no plan"),
        (["--failure-rate", "1"], 12, "failed 10 times in a row"),
        (["--time-limit", "0"], 23, "out of time"),
        (["--failure-rate", "20"], 2, "a probability"),
        (["--disturb", "after 1: BoxIn(Crat, Hall)"], 31, "--disturb:1:16: error: unknown object 'Crat'"),
    ],
)
def test_it_stops_with_the_true_reason(capsys, options, code, words):
    assert main(RUN + options) == code
    assert words in "".join(capsys.readouterr())


def test_side_by_side_each_event_has_its_time(capsys):
    files = [str(SHAKEY.parent / "warehouse-run" / name) for name in ("domain.pddl", "problem.pddl")]
    assert main(["run", *files, "--json", "--disturb", "after 0: (= (battery ada) 29.5)"]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert events[0] == {
        "event": "discrepancy",
        "expected": [],
        "seen": [],
        "values": {"(battery ada)": 29.5},
        "time": 0,
    }
    assert [event["event"] for event in events[1:4]] == ["planned", "started", "started"] and events[-1]["time"] > 20


def test_it_waits_in_simulated_time(capsys):
    assert main([*RUN, "--parallel", "--wait", "3600", "--disturb", "after 1 for 60: not BoxIn(Crate, Office)"]) == 0
    assert "1.000  waiting up to 3600 s, since there is no plan" in capsys.readouterr().out
