"""The library's own simulator and validators are the judges here."""

import itertools
import random
from fractions import Fraction

import pytest

up = pytest.importorskip("unified_planning.shortcuts")

from unified_planning.engines import PlanGenerationResultStatus as Verdict  # noqa: E402
from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator  # noqa: E402
from unified_planning.plans import SequentialPlan, TimeTriggeredPlan  # noqa: E402
from unified_planning.test.examples import get_example_problems  # noqa: E402

from strips.integrations.up import StripsEngine, StripsOptimalEngine  # noqa: E402
from strips.integrations.up.features import CLASSICAL  # noqa: E402

EXAMPLES = {
    name: example
    for name, example in get_example_problems().items()
    if StripsEngine.supports(kind := example.problem.kind) and not kind.features <= CLASSICAL
}
NEED_OVERLAP = {"matchcellar", "matchcellar_static_duration", "temporal_conditional"}
Tank = up.UserType("Tank")


def verdict(problem, plan):
    judge = TimeTriggeredPlanValidator() if isinstance(plan, TimeTriggeredPlan) else SequentialPlanValidator()
    judge.skip_checks = True
    return judge.validate(problem, plan)


@pytest.mark.parametrize("name", EXAMPLES)
def test_solves_each_example(name):
    problem, optimum = EXAMPLES[name].problem, EXAMPLES[name].optimum
    result = StripsEngine().solve(problem, timeout=60)
    if name in NEED_OVERLAP:
        assert result.status is Verdict.UNSOLVABLE_INCOMPLETELY
        return
    assert verdict(problem, result.plan).status
    assert isinstance(result.plan, TimeTriggeredPlan) == problem.kind.has_continuous_time()
    if optimum is not None and StripsOptimalEngine.supports(problem.kind):
        best = StripsOptimalEngine().solve(problem, timeout=60)
        assert (best.status, Fraction(best.metrics["cost"])) == (Verdict.SOLVED_OPTIMALLY, optimum)


def tanks(seed):
    """Bounded levels, with effects that meet on one tank when both parameters are the same."""
    rng, problem = random.Random(seed), up.Problem("tanks")
    level = problem.add_fluent("level", up.IntType(0, 4), tank=Tank, default_initial_value=2)
    size = problem.add_fluent("size", up.RealType(), tank=Tank, default_initial_value=Fraction(1, 3))
    one, two = (problem.add_object(name, Tank) for name in ("one", "two"))
    problem.set_initial_value(size(two), 2)
    each, costs = up.Variable("each", Tank), {}
    for name in ("pour", "mix"):
        action = up.InstantaneousAction(name, x=Tank, y=Tank)
        add = rng.choice([action.add_effect, action.add_increase_effect, action.add_decrease_effect])
        for tank in [action.x, rng.choice([action.y, action.y, each])][: rng.randint(1, 2)]:
            value = rng.choice([1, 1, level(action.y), level(action.x) - 1])
            condition = rng.choice([True, True, up.LT(size(tank), level(action.x))])
            add(level(tank), value, condition, forall=[each] * (tank is each))
        action.add_precondition(rng.choice([True, up.Not(up.Equals(level(action.x), 3))]))
        costs[action] = rng.choice([size(action.x), 1 + level(action.y)])
        problem.add_action(action)
    problem.add_goal(up.Equals(level(one), rng.choice([0, 1, 3, 4])))
    problem.add_quality_metric(up.MinimizeActionCosts(costs))
    return problem


@pytest.mark.parametrize("seed", range(12))
def test_numbers_mean_what_they_do_to_the_library(seed):
    problem, rng, costs = tanks(seed), random.Random(seed), []
    steps = [action(*pair) for action in problem.actions for pair in itertools.product(problem.all_objects, repeat=2)]
    for plan in [SequentialPlan(rng.sample(steps, rng.randint(1, 3))) for _ in range(12)]:
        ours, theirs = StripsEngine().validate(problem, plan), verdict(problem, plan)
        for field in ("status", "inapplicable_action", "metric_evaluations"):
            assert getattr(ours, field) == getattr(theirs, field), (problem, plan, ours)
        costs += (theirs.metric_evaluations or {}).values()
    best = StripsOptimalEngine().solve(problem)
    if best.plan is None:
        assert (best.status, costs) == (Verdict.UNSOLVABLE_PROVEN, [])
    else:
        (cost,) = verdict(problem, best.plan).metric_evaluations.values()
        assert (best.status, cost) == (Verdict.SOLVED_OPTIMALLY, min([cost, *costs]))


def filling(self_overlapping=False):
    problem = up.Problem("filling")
    problem.self_overlapping = self_overlapping
    level = problem.add_fluent("level", up.IntType(), tank=Tank, default_initial_value=0)
    fill = up.DurativeAction("fill", tank=Tank)
    fill.set_fixed_duration(Fraction(10, 3))
    fill.add_increase_effect(up.EndTiming(), level(fill.tank), 1)
    problem.add_action(fill)
    for name in ("one", "two"):
        problem.add_goal(up.GE(level(problem.add_object(name, Tank)), 2))
    return problem, fill


@pytest.mark.parametrize(("self_overlapping", "makespan"), [(False, "20003/3000"), (True, "10/3")])
def test_a_schedule_is_exact_and_a_step_overlaps_itself_only_if_allowed(self_overlapping, makespan):
    problem, _ = filling(self_overlapping)
    problem.add_quality_metric(up.MinimizeMakespan())
    plan = StripsEngine().solve(problem).plan
    assert list(verdict(problem, plan).metric_evaluations.values()) == [Fraction(makespan)]


def test_a_duration_keeps_within_open_bounds():
    problem, fill = filling()
    fill.set_open_duration_interval(1, 2)
    assert verdict(problem, StripsEngine().solve(problem).plan).status


def test_what_is_not_done_is_not_claimed():
    problem, _ = filling()
    assert not StripsOptimalEngine.supports(problem.kind)
    assert not StripsEngine.supports_plan(StripsEngine().solve(problem).plan.kind)
    assert StripsEngine(optimal=True).solve(problem).status is Verdict.UNSUPPORTED_PROBLEM
    problem.epsilon = Fraction(1, 10)
    assert StripsEngine().solve(problem).status is Verdict.UNSUPPORTED_PROBLEM
