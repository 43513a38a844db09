import random
from collections import Counter

import pytest
from numeric_tasks import numeric_problem
from random_tasks import cheapest_plan, random_problem, reachable

import strips

ACTIONS = [
    strips.action("move", "?r ?a ?b", pre=["(at ?r ?a)", "(door ?a ?b)"], add="(at ?r ?b)", delete="(at ?r ?a)"),
    strips.action(
        "pick",
        "?r ?c ?a",
        pre="(at ?r ?a) (lies ?c ?a) (free ?r)",
        add="(holds ?r ?c)",
        delete="(lies ?c ?a) (free ?r)",
    ),
    strips.action(
        "drop", "?r ?c ?a", pre="(at ?r ?a) (holds ?r ?c)", add="(lies ?c ?a) (free ?r)", delete="(holds ?r ?c)"
    ),
]
CELLS = [f"c{x}{y}" for x in range(6) for y in range(6)]
DOORS = [f"(door {a} {b})" for a in CELLS for b in CELLS if abs(int(a[1:]) - int(b[1:])) in (1, 10)]
ORDERS = [f"(lies k{i} c5{i})" for i in range(5)]
GRID = strips.build_problem(
    strips.build_domain(
        predicates=["(at ?r ?a)", "(door ?a ?b)", "(lies ?c ?a)", "(holds ?r ?c)", "(free ?r)"], actions=ACTIONS
    ),
    objects=["r", "s", *CELLS, *[f"k{i}" for i in range(5)]],
    init=["(at r c00)", "(at s c05)", "(free r)", "(free s)", *DOORS, *[f"(lies k{i} c1{i})" for i in range(5)]],
    goal=ORDERS[:4],
)
PLANNER = strips.Planner(GRID)
PLAN = PLANNER.solve().plan


def repaired(state=None, goal=None, **more):
    result = PLANNER.repair(PLAN, state, goal, **more)
    assert result.stats["engine"] == "repair" and strips.validate(GRID, result.plan, state=state, goal=goal)
    return result.plan


def lost(plan):
    return sorted((Counter(PLAN) - Counter(plan)).elements())


def test_a_plan_that_works_is_returned_as_it_is():
    assert repaired() == PLAN == repaired(goal=ORDERS[:2])


def test_steps_that_are_done_are_dropped():
    for done in range(1, len(PLAN), 5):
        assert len(repaired(strips.successor(GRID, None, PLAN[:done]))) <= len(PLAN) - done


def test_a_new_order_changes_no_old_step():
    assert repaired(goal=ORDERS)[: len(PLAN)] == PLAN.steps


def test_a_blocked_door_and_an_avoided_step_get_a_detour():
    step = [step for step in PLAN if step.action == "move"][5]
    for plan in (repaired(strips.state(GRID) - ["(door {1} {2})".format(*step.args)]), repaired(avoid=[step])):
        assert step not in plan and len(plan) <= len(PLAN) + 2 * len(lost(plan))
        assert {each.args[1:] for each in lost(plan)} == {step.args[1:]}


def test_a_moved_crate_is_fetched_from_where_it_is():
    plan = repaired(strips.state(GRID) - ["(lies k1 c11)"] | ["(lies k1 c21)"])
    assert [step.args[1:] for step in lost(plan)] == [("k1", "c11")] and len(plan) <= len(PLAN) + 2


def test_slips_are_errors():
    with pytest.raises(strips.InputError, match="did you mean 'move'"):
        PLANNER.repair(["(mvoe r c00 c01)"])
    with pytest.raises(strips.InputError, match="cannot prove an optimum"):
        PLANNER.repair(PLAN, optimal=True)


@pytest.mark.parametrize("make", [random_problem, numeric_problem])
@pytest.mark.parametrize("seed", range(15))
def test_from_any_state_it_has_the_verdict_of_solve(seed, make):
    problem, rng = make(seed), random.Random(seed)
    planner, (_, plan), states = strips.Planner(problem), cheapest_plan(problem) or (0, ()), list(reachable(problem))
    for state in rng.sample(states, min(len(states), 3)):
        avoid = rng.sample(plan, min(len(plan), rng.randrange(2)))
        result = planner.repair(plan, state, avoid=avoid)
        assert result.status is planner.solve(state, avoid=avoid).status
        assert not result or strips.validate(problem, result.plan, state=state).cost == result.plan.cost
        assert set(avoid).isdisjoint(result.plan or ())


def test_improve_answers_a_query():
    *better, verdict = PLANNER.improve(goal=ORDERS[:2])
    assert (
        verdict.optimal
        and verdict.plan.cost == better[-1].plan.cost == PLANNER.solve(goal=ORDERS[:2], optimal=True).plan.cost
    )
