import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a shell script")


def popf(folder, case, problem=None):
    (folder / "strips").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m strips "$@"\n')
    (folder / "strips").chmod(0o755)
    files = ROOT / "tests/cases" / case / "domain.pddl", problem or ROOT / "tests/cases" / case / "problem.pddl"
    variables = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        ["sh", ROOT / "examples/ros/popf", *files], env=variables, capture_output=True, text=True
    ).stdout


@pytest.mark.parametrize("case", ["duration-two-robots", "durative-action", "mixed-case"])
def test_the_stand_in_prints_what_popf_would(tmp_path, case):
    assert re.fullmatch(r";;;; Solution Found\n; Time 0\n([\d.]+: \([^()]*\) \[[\d.]+\]\n)+", popf(tmp_path, case))


def test_the_stand_in_finds_a_solution_only_where_there_is_one(tmp_path):
    (void := tmp_path / "void.pddl").write_text("(define (problem void) (:domain plansys2))")
    assert popf(tmp_path, "duration-no-road") == popf(tmp_path, "typo-keyword", void) == ""
    assert popf(tmp_path, "duration-no-road", void) == ";;;; Solution Found\n"
