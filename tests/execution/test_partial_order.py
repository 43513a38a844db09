import random

import pytest
from fleets import fleet
from numeric_tasks import numeric_problem
from random_tasks import STRIPS, cheapest_plan, random_problem, reachable

import strips
from strips.limits.budget import Budget


def texts(steps):
    return list(map(str, steps))


def test_stages_side_by_side_need_no_new_plan():
    problem, plan = fleet(2, 5)
    monitor, state = strips.Monitor(problem, plan), None
    for stage in zip(plan[:5], plan[5:], strict=True):
        for each in (monitor, strips.Monitor(problem, plan)):
            assert texts(each.ready(state)) == list(stage)
            assert str(each.next(state).step) == stage[0]
        state = strips.successor(problem, state, stage)
    assert monitor.next(state).done and monitor.ready(state) == ()


@pytest.mark.parametrize("shown", [[], ["(at r0 p1)"], ["(at r0 p0)"]])
@pytest.mark.parametrize("asked_before", [False, True])
def test_a_running_step_need_not_show(shown, asked_before):
    problem, plan = fleet(2, 2)
    monitor = strips.Monitor(problem, plan)
    if asked_before:
        monitor.ready(None)
    state = strips.successor(problem, None, plan[2]) - ["(at r0 p0)"] | shown
    assert texts(monitor.ready(state, running=[plan[0]])) == [plan[3]]
    assert monitor.ready(state, running=[plan[0], plan[3]]) == ()
    assert texts(monitor.ready(state - shown | ["(at r0 p0)"], running=[plan[3]])) == [plan[0]]  # it failed


def test_steps_that_share_a_tool_are_not_ready_together():
    use = strips.action("use", "?x", pre="(free)", add=["(free)", "(done ?x)"], delete="(free)")
    domain = strips.build_domain(predicates=["(free)", "(done ?x)"], actions=[use])
    problem = strips.build_problem(domain, objects="a b", init="(free)", goal=["(done a)", "(done b)"])
    monitor = strips.Monitor(problem, ["(use a)", "(use b)"])
    assert texts(monitor.ready(None)) == ["(use a)"]
    assert monitor.ready([], running=["(use b)"]) == ()


def test_a_monitor_takes_a_goal():
    problem, plan = fleet(2, 2)
    monitor = strips.Monitor(problem, plan[:1], goal="(at r0 p1)")
    assert texts(monitor.ready(None)) == plan[:1] and monitor.next(strips.successor(problem, None, plan[0])).done


def test_a_low_battery_that_is_enough_needs_no_new_plan():
    problem, plan = fleet(2, 3, battery=9)
    monitor, moved = strips.Monitor(problem, plan), strips.successor(problem, None, [plan[0], plan[3]])
    low, flat = (strips.state(problem, moved, values={"(fuel r0)": fuel}) for fuel in (4, 3.9))
    assert texts(monitor.ready(low)) == [plan[1], plan[4]] and monitor.next(low).index == 1
    advice = monitor.next(flat)
    assert advice.needs_replan and texts(advice.missing) == ["(>= (fuel r0) 2)"] and monitor.ready(flat) == ()


def test_repeats_are_taken_in_order():
    problem, plan = fleet(1, 6, battery=4)
    plan = ["(charge r0)", "(charge r0)", *plan]
    monitor, state = strips.Monitor(problem, plan), None
    for step in plan:
        assert texts(monitor.ready(state)) == [step] and monitor.ready(state, [step]) == ()
        state = strips.successor(problem, state, step)


MAKERS = [
    lambda seed: random_problem(seed, **STRIPS | {"negation": True}),
    lambda seed: random_problem(seed, same_names=False),
    lambda seed: numeric_problem(seed, objective=False),
]


def walk(problem, rng):
    """A plan with many independent steps, for the goal that it happens to reach."""
    state, steps = strips.state(problem), []
    while len(steps) < 8 and (applicable := strips.applicable(problem, state)):
        steps.append(rng.choice(applicable))
        state = strips.successor(problem, state, steps[-1])
    return steps, sorted(state - set(problem.init))


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("seed", range(12))
def test_any_order_that_ready_allows_reaches_the_goal(seed, make):
    problem, rng = make(seed), random.Random(seed)
    for plan, goal in [walk(problem, rng), *[(found[1], problem.goal) for found in [cheapest_plan(problem)] if found]]:
        monitor, state, running = strips.Monitor(problem, plan, goal), strips.state(problem), []
        for _ in range(len(plan) + 1):
            running += monitor.ready(state, running)
            assert not strips.Monitor(problem, plan, goal).next(state).needs_replan or make is MAKERS[2]
            if running:
                state = strips.successor(problem, state, running.pop(rng.randrange(len(running))))
        assert not running and strips.holds(problem, state, goal)


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("seed", range(12))
def test_from_any_state_its_advice_leads_to_the_goal_or_is_refused(seed, make):
    problem, rng = make(seed), random.Random(seed)
    (plan, goal), states = walk(problem, rng), list(reachable(problem))
    monitor = strips.Monitor(problem, plan, goal)
    for state in rng.sample(states, min(len(states), 6)):
        if not monitor.next(state).needs_replan:
            for _ in plan:
                state = strips.successor(problem, state, monitor.ready(state)[-1:])
            assert strips.holds(problem, state, goal)


@pytest.mark.parametrize("battery", [None, 1000])
def test_work_grows_with_the_length_of_the_plan(battery):
    def work(length):
        problem, plan = fleet(2, length, battery)
        monitor, state = strips.Monitor(problem, plan, budget=(budget := Budget())), None
        while steps := monitor.ready(state):
            state = strips.successor(problem, state, steps)
        assert strips.holds(problem, state, problem.goal)
        return budget.work

    assert work(200) < 12 * work(20)


def test_a_permutation_puzzle_is_followed_without_trying_each_suffix():
    def turn(name, *cycle):
        pairs = zip(cycle, [*cycle[1:], cycle[0]], strict=True)
        moves = [strips.effect(when=f"({a} ?x)", delete=f"({a} ?x)", add=f"({b} ?x)", forall="?x") for a, b in pairs]
        return strips.action(name, effects=moves)

    places = "abcdefghi"
    turns = [turn("left", *places[:5]), turn("right", *places[4:]), turn("top", *"bdg")]
    domain = strips.build_domain(predicates=[f"({place} ?x)" for place in places], actions=turns)
    problem = strips.build_problem(domain, objects=list(places), init=[f"({p} {p})" for p in places], goal=[])

    def work(length):
        plan = random.Random(1).choices(["left", "right"], k=length)
        goal = sorted(strips.successor(problem, None, plan))
        monitor, state = strips.Monitor(problem, plan, goal, budget=(budget := Budget())), None
        while step := monitor.next(state).step:
            state = strips.successor(problem, state, step)
        assert sorted(state) == goal
        return budget.work

    assert work(400) < 20 * work(40)


def test_steps_that_only_values_tell_of_are_found():
    actions = [
        strips.action("make", pre="(idle)", delete="(idle)", effects=["(decrease (ore) 1)", "(increase (bars) 1)"]),
        strips.action("reset", add="(idle)"),
        strips.action("pack", pre="(>= (bars) 1)", effects=["(decrease (bars) 1)", "(increase (boxes) 1)"]),
        strips.action("fetch", pre="(away)", delete="(away)"),
    ]
    domain = strips.build_domain(predicates=["idle", "away"], functions=["ore", "bars", "boxes"], actions=actions)
    goal = ["(= (boxes) 2)", "(= (ore) 0)", "(not (away))"]
    problem = strips.build_problem(domain, init=["idle", "away"], values={"ore": 2, "bars": 0, "boxes": 0}, goal=goal)
    state = strips.successor(problem, None, ["make", "reset", "pack"])
    assert texts(strips.Monitor(problem, "fetch make pack reset make pack".split()).ready(state)) == [
        "(fetch)",
        "(make)",
    ]
