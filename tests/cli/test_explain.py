import json
from pathlib import Path

import pytest

from strips.cli import main

MONKEY = str(Path(__file__).parents[2] / "examples/monkey.strips")


def test_a_plan_in_words_and_in_files(tmp_path, capsys):
    page, dot = tmp_path / "plan.html", tmp_path / "plan.dot"
    assert main(["explain", MONKEY, "--html", str(page), "--dot", str(dot)]) == 0
    out, error = capsys.readouterr()
    assert out.startswith("A valid plan of") and "TakeBananas(B)" in out and not error
    assert "<svg" in page.read_text(encoding="utf-8") and dot.read_text(encoding="utf-8").startswith("digraph")


def test_an_invalid_plan_as_json(tmp_path, capsys):
    plan = tmp_path / "plan.txt"
    plan.write_text("Move(A, C)\nMove(C, B)\nMoveBox(C, B)\n")
    assert main(["explain", MONKEY, "--plan", str(plan), "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    assert (found["status"], found["plan"], found["failure"]["step"]) == ("invalid", None, 3)
    assert found["failure"]["unmet"] == [{"condition": "(at c)", "destroyed_by": 2}]


def test_conflicting_goals_as_json(tmp_path, capsys):
    cafe = tmp_path / "cafe.strips"
    actions = "".join(f"Buy{drink}\nPre: Coin\nEffects: {drink}, not Coin\n" for drink in ("Tea", "Coffee"))
    cafe.write_text(f"Init: Coin\nGoal: Tea, Coffee\nActions:\n{actions}")
    assert main(["explain", str(cafe), "--json"]) == 11
    found = json.loads(capsys.readouterr().out)
    assert (found["conflicting_goals"], found["partial_plan"]) == (["(tea)", "(coffee)"], ["(buytea)"])


@pytest.mark.parametrize("option", ["--html", "--dot"])
def test_an_input_is_never_overwritten(tmp_path, option):
    plan = tmp_path / "plan.txt"
    plan.write_text("Move(A, C)\n")
    assert main(["explain", MONKEY, "--plan", str(plan), option, str(plan)]) == 2
    assert plan.read_text() == "Move(A, C)\n"


@pytest.mark.parametrize(("rest", "message"), [("--html out --dot ./out", "a file each"), ("plan.txt", "one too many")])
def test_files_that_cannot_be_meant(command, rest, message):
    code, _, errors = command(f"explain monkey.strips {rest}")
    assert code == 2
    assert message in errors
