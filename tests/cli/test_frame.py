import json
import subprocess
import sys
from pathlib import Path

import pytest

from strips import __version__
from strips.cli.commands import COMMANDS


def test_the_overview_lists_every_command(command):
    code, output, _ = command("--help")
    assert code == 0
    assert all(f"  {name} " in output for name in COMMANDS)
    assert command("") == (2, "", output)
    assert command("--version") == (0, f"strips {__version__}\n", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(command, name):
    code, output, _ = command(f"{name} --help")
    assert code == 0
    assert output.startswith(f"usage: strips {name}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("slove monkey.strips", "did you mean 'solve'?"),
        ("solve", "FILE"),
        ("solve a b c", "not 3 files"),
        ("solve monkey.strips --optimal --anytime", "not allowed with"),
        ("solve monkey.strips --optimal --trace", "only with --engine means-ends"),
        ("solve monkey.strips --engine steam", "invalid choice"),
        ("solve monkey.strips --time-limit nan", "expected a number"),
        ("solve monkey.strips --threads 0", "one or more"),
        ("solve monkey.strips --plan-file ./monkey.strips", "would be overwritten"),
        ("validate domain.pddl problem.pddl", "give the plan file"),
    ],
)
def test_wrong_usage(command, line, message):
    code, output, errors = command(line)
    assert (code, output) == (2, "")
    assert message in errors


@pytest.mark.parametrize(
    ("old", "new", "code", "status"),
    [("(chilled", "(chiled", 31, "bad_input"), ("(chilled", "(oneof", 34, "unsupported")],
)
def test_bad_input(command, old, new, code, status):
    Path("bad.pddl").write_text(Path("problem.pddl").read_text().replace(old, new))
    ended, output, errors = command("solve domain.pddl bad.pddl --json")
    report = json.loads(output)
    (diagnostic,) = report["diagnostics"]
    assert (ended, report["status"]) == (code, status)
    assert errors.startswith("{file}:{line}:{column}: {severity}: {message}\n".format(**diagnostic))


def test_a_fault_of_our_own_is_an_internal_error(command, monkeypatch):
    monkeypatch.setattr("strips.cli.solve.solve", lambda *_, **__: 1 / 0)
    code, output, errors = command("solve monkey.strips")
    assert (code, output) == (32, "")
    assert "internal error" in errors


def test_solving_imports_nothing_heavy(command):
    script = "import sys; from strips.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    line = [sys.executable, "-c", script, "solve", "domain.pddl", "problem.pddl"]
    imported = set(subprocess.run(line, capture_output=True, text=True, check=True).stdout.split())
    assert "strips.planner" in imported
    assert not imported & {"dataclasses", "difflib", "fractions", "json", "lark", "psutil", "rich", "shutil"}
