import random
from fractions import Fraction
from pathlib import Path

import pytest
from timed_tasks import outcome, timed_problem

import strips
from strips.errors import Diagnostic
from strips.model.formulas import And, Not
from strips.model.world import World

WAREHOUSE = strips.load_domain(Path(__file__).parents[2] / "examples/warehouse/domain.pddl")


def corridor(robots, parcels, rooms=6):
    doors = [pair for i in range(rooms - 1) for pair in (f"x{i} x{i + 1}", f"x{i + 1} x{i}")]
    return strips.build_problem(
        WAREHOUSE,
        objects={
            f"{letter}{i}": kind
            for letter, count, kind in (("r", robots, "robot"), ("p", parcels, "parcel"), ("x", rooms, "room"))
            for i in range(count)
        },
        init=[*(f"(door {pair})" for pair in doors), *(f"(in p{i} x0)" for i in range(parcels))]
        + [atom for i in range(robots) for atom in (f"(at r{i} x0)", f"(free r{i})")],
        values={f"(distance {pair})": 10 for pair in doors} | {f"(speed r{i})": 3 for i in range(robots)},
        goal=[f"(in p{i} x{1 + i % (rooms - 1)})" for i in range(parcels)],
    )


def task(actions, init="", goal="(done)", metric=""):
    return strips.parse(
        f"(define (domain d) (:predicates (todo) (done) (lit) (hot)) (:functions (x) (y)) {actions})",
        f"(define (problem p) (:domain d) (:init (todo) {init}) (:goal {goal}) {metric})",
    )


def durative(name, duration, condition, effect):
    duration = duration if duration.startswith("(and") else f"(= ?duration {duration})"
    return f"(:durative-action {name} :duration {duration} :condition (and {condition}) :effect (and {effect}))"


@pytest.mark.parametrize("count", [2, 5, 20])
def test_work_is_spread_over_all_robots(count):
    plan = strips.solve(corridor(count, count, 3)).plan
    assert len({step.args[0] for step in plan}) == count
    assert plan.makespan == 2 + 2 * Fraction("3.333") + 1 + Fraction("0.003")


def test_a_plan_equals_itself_when_read_back():
    plan = strips.solve(problem := corridor(2, 3)).plan
    verdict = strips.validate(problem, str(plan))
    assert (verdict.cost, verdict.makespan) == (plan.cost, plan.makespan)
    assert [step.start for step in plan] == sorted(step.start for step in plan)


def test_improving_ends_by_itself_and_claims_no_optimum():
    *better, last = strips.improve(corridor(2, 3))
    assert last.plan == better[-1].plan and (last.status, last.optimal, last.lower_bound) == (
        strips.Status.SOLVED,
        False,
        None,
    )


def test_no_limit_loses_a_plan_that_was_found():
    problem, statuses = corridor(3, 12), []
    for work in range(0, 40_000_000, 4_000_000):
        statuses.append(list(strips.improve(problem, work_limit=work))[-1].status is strips.Status.SOLVED)
    assert statuses == sorted(statuses) and not statuses[0] and statuses[2]


def test_an_optimum_is_refused_by_name():
    with pytest.raises(strips.UnsupportedError, match="durative actions"):
        strips.solve(corridor(1, 1), optimal=True)


def test_a_planner_takes_other_states_and_values():
    planner = strips.Planner(problem := corridor(2, 1))
    slow = planner.solve(values={"(speed r0)": 1}).plan
    assert {step.args[0] for step in slow} == {"r1"}
    assert {step.args[0] for step in planner.solve(values={"(speed r1)": 0}).plan} == {"r0"}
    assert len(planner.solve(strips.successor(problem, None, slow[:2])).plan) == 1
    assert not planner.solve(values={"(distance x0 x1)": -1})


def test_what_no_overlap_can_reach_is_unsolvable():
    both_ends = strips.revise(corridor(1, 0, 3), goal=["(at r0 x0)", "(at r0 x2)"])
    assert strips.solve(both_ends).status is strips.Status.UNSOLVABLE
    drain = durative("drain", "1", "(at start (>= (x) 2))", "(at start (decrease (x) 2)) (at end (increase (y) 1))")
    assert strips.solve(task(drain, "(= (x) 3) (= (y) 0)", "(>= (y) 2)")).status is strips.Status.UNSOLVABLE


@pytest.mark.parametrize(
    ("actions", "goal", "plan"),
    [
        (  # each ends what the other needs over all, so they must end together
            durative("a", "1", "(over all (todo))", "(at end (not (todo))) (at end (lit))")
            + durative("b", "1", "(over all (todo))", "(at end (not (todo))) (at end (hot))"),
            "(and (lit) (hot))",
            "0: (a) [1]\n0: (b) [1]",
        ),
        (  # a step must overlap itself
            durative("a", "2", "(at start (todo))", "(at end (not (todo))) (at end (increase (x) 1))"),
            "(= (x) 2)",
            "0: (a) [2]\n1: (a) [2]",
        ),
        (  # only a duration between the bounds will do
            durative(
                "a",
                "(and (>= ?duration 1) (<= ?duration 3))",
                "(at start (todo))",
                "(at start (not (todo))) (at end (increase (x) ?duration))",
            ),
            "(= (x) 2)",
            "0: (a) [2]",
        ),
    ],
)
def test_a_plan_that_is_not_searched_for_is_never_denied(actions, goal, plan):
    problem = task(actions, "(= (x) 0)", goal)
    result = strips.solve(problem)
    assert strips.validate(problem, plan) and result.status is strips.Status.NOT_FOUND and "overlap" in result.reason


@pytest.mark.parametrize(
    ("metric", "action", "cost"),
    [
        ("", "fast", 1),
        ("(+ (total-time) (x))", "slow", 6),
        ("(+ (* 9 (total-time)) (x))", "fast", 19),
        ("(x)", "slow", 1),
    ],
)
def test_time_counts_as_much_as_the_metric_says(metric, action, cost):
    ways = [
        durative(name, time, "", f"(at end (done)) (at end (increase (x) {fuel}))")
        for name, time, fuel in (("slow", "5", 1), ("fast", "1", 10))
    ]
    *_, best = strips.improve(task("".join(ways), "(= (x) 0)", metric=metric and f"(:metric minimize {metric})"))
    assert ([step.action for step in best.plan], best.plan.cost) == ([action], cost)


def test_a_step_begins_as_soon_as_the_start_effect_that_it_needs():
    actions = durative("light", "9", "", "(at start (lit))") + durative(
        "read", "2", "(at start (lit))", "(at end (done))"
    )
    assert str(strips.solve(task(actions)).plan).splitlines() == [
        "0.000: (light) [9.000]",
        "0.001: (read) [2.000]",
        "; cost = 9",
        "; makespan = 9.000",
    ]


def test_a_bound_with_no_finite_decimal_keeps_its_value():
    fill = durative(
        "fill",
        "(and (<= ?duration (/ 10 3)))",
        "(at start (todo))",
        "(at start (not (todo))) (at end (increase (x) (* 3 ?duration)))",
    )
    plan = strips.solve(problem := task(fill, "(= (x) 0)", "(>= (x) 10)")).plan
    assert strips.validate(problem, str(plan)) and plan[0].duration == Fraction("3.334")


@pytest.mark.parametrize("seed", range(25))
def test_a_random_task_gets_a_valid_plan(seed):
    problem, rng = timed_problem(seed), random.Random(seed)
    world = World(problem)
    for _ in range(6):
        for step in rng.sample(world.applicable(), min(1, len(world.applicable()))):
            world.apply(step)
    goal = And((*world.atoms(), *[Not(atom) for atom in problem.init if atom not in world.atoms()]))
    problem = problem.replace(goal=goal, origin=Diagnostic(""))
    try:
        results = list(strips.improve(problem, work_limit=3_000_000))
    except strips.UnsupportedError:
        assert problem.domain.functions
        return
    costs = [result.plan.cost for result in results]
    assert costs[:-1] == sorted(set(costs), reverse=True) and results[-1].optimal == (costs[-1] == 0)
    assert problem.domain.axioms or outcome(problem, results[-1].plan.steps)


@pytest.mark.parametrize("plain", [False, True])
def test_a_cost_of_nothing_is_no_optimum_where_a_step_can_lower_it(plain):
    refund = "(:action refund :precondition (todo) :effect (and (not (todo)) (decrease (total-cost) 1)))"
    finish = "(:action finish :effect (done))" if plain else durative("finish", "1", "", "(at end (done))")
    result = strips.solve(task(refund + finish, metric="(:metric minimize (total-cost))"))
    assert (result.plan.cost, result.optimal) == (0, False)
