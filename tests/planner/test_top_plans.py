"""Each kind of many plans agrees with brute force over `model`."""

from collections import Counter
from heapq import heappop, heappush
from itertools import count, islice

import pytest
from random_tasks import STRIPS, random_problem, successors

import strips
from strips import LimitReached, Status
from strips.ground.grounding import Grounding
from strips.limits.budget import Budget
from strips.model.world import World
from strips.planner import checkpoints
from strips.search.many import cheapest

GRIPPER = """(define (domain gripper) (:predicates (at ?b ?r) (in ?r) (free ?g) (carry ?b ?g) (room ?r) (hand ?g))
  (:action move :parameters (?a ?b) :precondition (and (room ?b) (in ?a)) :effect (and (in ?b) (not (in ?a))))
  (:action pick :parameters (?b ?r ?g) :precondition (and (at ?b ?r) (in ?r) (free ?g))
    :effect (and (carry ?b ?g) (not (at ?b ?r)) (not (free ?g))))
  (:action drop :parameters (?b ?r ?g) :precondition (and (carry ?b ?g) (in ?r))
    :effect (and (at ?b ?r) (free ?g) (not (carry ?b ?g)))))"""
FREE_LOOP = """(define (domain d) (:predicates (on) (done)) (:functions (total-cost))
  (:action up :effect (on)) (:action down :effect (not (on)))
  (:action end :precondition (not (done)) :effect (and (done) (increase (total-cost) 1))))"""


def gripper(balls):
    names = [f"b{i}" for i in range(balls)]
    return strips.parse(
        GRIPPER,
        f"""(define (problem p) (:domain gripper) (:objects a b left right {" ".join(names)})
        (:init (room a) (room b) (in a) (free left) (free right) {" ".join(f"(at {name} a)" for name in names)})
        (:goal (and {" ".join(f"(at {name} b)" for name in names)})))""",
    )


def brute_force(problem, kind, effort=1500):
    """The cost of each plan that costs less than some bound, and that bound."""
    order, moves, found = count(), {}, {}
    queue = [(0, 0, (), (World(problem).atoms(),))]
    while queue and next(order) < effort * 8:
        cost, _, steps, states = heappop(queue)
        if states[-1] not in moves:
            moves[states[-1]] = World(problem, states[-1]).holds(problem.goal), list(successors(problem, states[-1]))
        is_goal, ways = moves[states[-1]]
        if is_goal:
            found.setdefault(key_of(steps, kind), cost)
        for step, price, after in ways:
            if kind != "loopless" or after not in states:
                heappush(queue, (cost + price, next(order), (*steps, step), (*states, after)))
    bound = queue[0][0] if queue else float("inf")
    return {key: cost for key, cost in found.items() if cost < bound}, bound


def key_of(steps, kind):
    return tuple(sorted(steps) if kind in ("unordered", "diverse") else steps)


def agrees(problem, kind, effort=1500):
    expected, bound = brute_force(problem, kind, effort)
    plans = list(strips.top_plans(problem, len(expected) + 1, kind=kind, work_limit=2_000_000_000))
    assert [plan.cost for plan in plans] == sorted(plan.cost for plan in plans)
    assert {key_of(plan.steps, kind): plan.cost for plan in plans[: len(expected)]} == expected
    assert all(plan.cost >= bound for plan in plans[len(expected) :])


@pytest.fixture(params=["opening", "pruned"])
def stage(request, monkeypatch):
    """Small tasks end in the opening, unless there is none."""
    if request.param == "pruned":
        monkeypatch.setattr(cheapest, "PROOF", cheapest.PROOF._replace(recipes=cheapest.PROOF.recipes[1:]))


@pytest.mark.parametrize("kind", ["all", "loopless", "unordered"])
@pytest.mark.parametrize("seed", range(8))
def test_random_tasks(seed, kind, stage):
    agrees(random_problem(seed, **STRIPS | {"negation": True, "costs": seed % 3 == 0} if seed % 2 else {}), kind, 300)


@pytest.mark.parametrize("kind", ["all", "loopless", "unordered"])
def test_symmetries_lose_no_plan(kind, stage):
    agrees(gripper(2), kind, 3000)


@pytest.mark.parametrize("seed", range(6))
def test_diverse_plans_are_distinct_and_run_out_only_when_all_do(seed):
    problem = random_problem(seed, costs=False, decimal_costs=False, huge_costs=False)
    expected, bound = brute_force(problem, "unordered", 200)
    plans = list(strips.top_plans(problem, max_cost=bound - 1, kind="diverse"))
    assert Counter(key_of(plan.steps, "diverse") for plan in plans) == Counter(list(expected))


def test_diverse_plans_share_fewer_steps_than_the_cheapest_do():
    def shared(kind):
        first, *others = (set(plan) for plan in strips.top_plans(gripper(6), 3, kind=kind))
        return sum(len(first & other) for other in others)

    assert shared("diverse") < shared("loopless") * 0.8


@pytest.mark.parametrize(("kind", "costs"), [("all", [1] * 50), ("unordered", [1] * 50), ("loopless", [1] * 4)])
def test_loops_that_cost_nothing(kind, costs):
    text = "(define (problem p) (:domain d) (:init) (:goal (done)) (:metric minimize (total-cost)))"
    plans = list(strips.top_plans(strips.parse(FREE_LOOP, text), 50, kind=kind))
    assert [plan.cost for plan in plans] == costs
    assert len(plans[-1]) < 12


def test_a_bound_on_the_cost_and_no_plan_at_all():
    assert [plan.cost for plan in strips.top_plans(gripper(2), max_cost=5.5)] == [5] * 8
    assert not list(strips.top_plans(gripper(2), max_cost=4))
    assert not list(strips.top_plans(gripper(2).replace(goal="(and (in a) (in b))")))


def test_a_limit_is_raised_after_the_plans_so_far():
    plans = strips.top_plans(gripper(3), kind="all", work_limit=3_000_000)
    assert len(list(islice(plans, 20))) == 20
    with pytest.raises(LimitReached) as limit:
        list(plans)
    assert limit.value.status is Status.NOT_FOUND


def test_costs_that_depend_on_the_state():
    domain = """(define (domain d) (:predicates (done)) (:functions (x) (total-cost))
      (:action up :precondition (< (x) 2) :effect (and (increase (x) 1) (increase (total-cost) 1)))
      (:action end :precondition (not (done)) :effect (and (done) (increase (total-cost) (* 3 (x))))))"""
    text = "(define (problem p) (:domain d) (:init (= (x) 0)) (:goal (done)) (:metric minimize (total-cost)))"
    assert [plan.cost for plan in strips.top_plans(strips.parse(domain, text))] == [0, 1, 2, 4, 5, 8]


def test_bad_arguments_are_refused_at_the_call():
    for options in ({"kind": "best"}, {"k": -1}, {"max_cost": "3"}, {"engine": "lama"}):
        with pytest.raises((ValueError, TypeError)):
            strips.top_plans(gripper(1), **options)


@pytest.mark.parametrize(("kind", "costs"), [("loopless", [2**0.5, 2**0.5 + 1e-13]), ("all", [2**0.5] * 2)])
def test_costs_that_the_search_rounds(kind, costs):
    go = strips.action("go", "?x ?y", pre="(at ?x)", add="(at ?y)", delete="(at ?x)", cost="(way ?x ?y)")
    domain = strips.build_domain(predicates=["(at ?x)"], functions=["(way ?x ?y)"], actions=[go])
    ways = {"(way a a)": 0, "(way a b)": 2**0.5, "(way a c)": 1e-13, "(way c b)": 2**0.5, "(way b c)": 1000.1}
    problem = strips.build_problem(domain, objects=["a", "b", "c"], init=["(at a)"], goal="(at b)", values=ways)
    found = [plan.cost for plan in strips.top_plans(problem, 2, kind=kind)]
    assert found == pytest.approx(costs, abs=1e-15, rel=0)


def test_long_plans_that_share_their_first_steps_are_each_valid():
    problem = gripper(10)
    plans = [*strips.top_plans(problem, 60, kind="all"), *strips.top_plans(problem, 5, kind="diverse")]
    assert all(strips.validate(problem, plan).cost == plan.cost >= 29 for plan in plans)


@pytest.mark.parametrize("most_atoms", [100, 100_000], ids=["forgetting", "remembering"])
def test_checkpoints_judge_as_the_validator_does(most_atoms, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_ATOMS", most_atoms)
    problem = gripper(4)
    ground = Grounding(problem, Budget()).query(Budget(), prune=False)
    judge, numbers = checkpoints.Checkpoints(problem, ground), range(ground.task.operator_count)
    operators = {ground.step(operator): operator for operator in numbers}
    for plan in strips.top_plans(problem, 20):
        for steps in (plan[:], *[plan[:cut] + plan[cut + 1 :] for cut in range(len(plan))], plan[:] + plan[:1]):
            assert judge.cost(tuple(map(operators.get, steps))) == strips.validate(problem, steps).cost
