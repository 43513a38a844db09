import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from test_limits import counter

import strips
from strips.planner import query

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has none of these signals")


@pytest.mark.parametrize("mode", ["", "--anytime", "--optimal"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGXCPU"])
def test_a_signal_never_loses_a_plan(command, monkeypatch, mode, name):
    def validate(*given, **named):
        signal.raise_signal(getattr(signal, name))
        signal.raise_signal(getattr(signal, name))  # `timeout` signals the child and then its group
        return real(*given, **named)

    real = query.validate
    monkeypatch.setattr(query, "validate", validate)
    code, output, _ = command(f"solve domain.pddl problem.pddl --json {mode}")
    assert strips.validate(strips.load("domain.pddl", "problem.pddl"), json.loads(output)["plan"]).valid
    assert code == 130 if name == "SIGTERM" else code in (0, 23)
    assert signal.getsignal(getattr(signal, name)) is signal.SIG_DFL


@pytest.mark.parametrize("line", ["solve", "check", "convert", "explain", "run"])
@pytest.mark.parametrize(("name", "code"), [("SIGTERM", 130), ("SIGXCPU", 23)])
def test_every_command_ends_in_order(command, monkeypatch, line, name, code):
    def load(*given):
        signal.raise_signal(getattr(signal, name))
        return real(*given)

    real = strips.cli.common.Job.load
    monkeypatch.setattr(strips.cli.common.Job, "load", load)
    assert command(f"{line} domain.pddl problem.pddl")[0] == code


def test_a_hard_limit_on_cpu_time_is_a_time_limit(command):
    for name, text in zip("dp", counter(), strict=True):
        Path(name).write_text(text)
    line = ["sh", "-c", 'ulimit -t 1; exec "$0" -m strips solve d p --json', sys.executable]
    done = subprocess.run(line, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["status"]) == (23, "out_of_time")


def test_no_python_code_runs_when_a_table_dies():
    """A KeyboardInterrupt raised in a finalizer would be swallowed."""
    planner, calls = strips.Planner(strips.parse(*counter(12))), []
    planner.solve()
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    try:
        planner.solve()
    finally:
        sys.setprofile(None)
    assert "hold" in calls and "__del__" not in calls
