"""Each folder of `cases/` has a task, perhaps a plan, and in `expect.json` what the product must make of them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import strips
from strips import Status

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expect.json"))
STATUSES = {"plan": {Status.SOLVED}, "unsolvable": {Status.UNSOLVABLE}}
STATUSES["not_unsolvable"] = {Status.SOLVED, Status.NOT_FOUND}
LIMITS = {"time_limit": 20, "memory_limit": 1000}  # so that a fault fails, and does not hang


def expected_of(case):
    return json.loads((case / "expect.json").read_text(encoding="utf-8"), parse_float=Fraction)


def cases(wanted):
    return pytest.mark.parametrize("case", [case for case in CASES if wanted(expected_of(case))], ids=lambda c: c.name)


def load(case):
    return strips.load(case / "domain.pddl", case / "problem.pddl")


@cases(lambda expected: expected["outcome"] == "error")
def test_error(case):
    expected = expected_of(case)
    with pytest.raises(strips.InputError) as caught:
        load(case)
    first = caught.value.diagnostics[0]
    assert Path(first.file).name == expected["file"]
    assert expected["line"] in (None, first.line)
    assert all(word in first.message for word in expected["mentions"])


@cases(lambda expected: expected["outcome"] != "error")
def test_outcome(case):
    expected, problem = expected_of(case), load(case)
    result = strips.solve(problem, **LIMITS)
    assert result.status in STATUSES[expected["outcome"]]
    if result:
        assert strips.validate(problem, str(result.plan)).cost == result.plan.cost
    if "makespan_at_most" in expected:
        assert result.plan.makespan <= expected["makespan_at_most"]


@cases(lambda expected: "optimal_cost" in expected or expected["outcome"] == "unsolvable")
def test_optimum(case):
    expected, problem = expected_of(case), load(case)
    if not any(action.timing for action in problem.domain.actions):
        result = strips.solve(problem, optimal=True, **LIMITS)
        assert result.status in STATUSES[expected["outcome"]]
        assert (result.plan.cost if result.optimal else None) == expected.get("optimal_cost")


def test_a_maximum_is_proved_or_refused():
    try:
        assert strips.solve(load(CASES[0].with_name("metric-maximize")), optimal=True, **LIMITS).plan.cost == 9
    except strips.UnsupportedError as error:
        assert "maxim" in str(error)


@cases(lambda expected: "plan_is" in expected)
def test_verdict(case):
    verdict = strips.validate(load(case), (case / "plan.txt").read_text(encoding="utf-8"))
    assert verdict.valid == (expected_of(case)["plan_is"] == "valid")


@cases(lambda expected: expected["outcome"] != "error")
def test_what_is_written_as_pddl_reads_back_to_the_same_text(case):
    texts = strips.to_pddl(strips.parse(*strips.to_pddl(load(case))))
    assert strips.to_pddl(strips.parse(*texts)) == texts
