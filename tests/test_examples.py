from pathlib import Path

import pytest

import strips
from strips.syntax.notation.fragments import read_in_notation

EXAMPLES = Path(__file__).parents[1] / "examples"
SHORTEST = [
    ("monkey", None, 4),
    ("mono", None, 4),
    ("sussman", None, 3),
    ("registers", None, 3),
    ("rover", None, 7),
    ("shakey", None, 4),
    ("shakey", "NextTo(Box1, Box2), NextTo(Box2, Box3)", 4),
    ("shakey", "AtRobot(f)", 5),
]


@pytest.mark.parametrize(("name", "goal", "length"), SHORTEST)
def test_shortest_plans(name, goal, length):
    problem = strips.load(EXAMPLES / f"{name}.strips")
    assert not problem.warnings
    problem = problem.replace(goal=read_in_notation(goal, problem, "formula")[0]) if goal else problem
    for written in (problem, strips.parse(*strips.to_pddl(problem))):
        result = strips.solve(written, optimal=True)
        assert (len(result.plan), result.optimal) == (length, True)
        assert strips.validate(problem, result.plan).valid
