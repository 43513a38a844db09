import random
from itertools import pairwise

import pytest
from random_tasks import STRIPS, cheapest_plan, random_problem, reachable

from strips.api.reading import parse
from strips.api.sets import from_sets
from strips.api.states import applicable, successor, validate
from strips.errors import InputError
from strips.execution.monitor import Monitor
from strips.limits.budget import Budget

TEA = from_sets(
    {"power", "hot", "brewed", "served"},
    {
        "boil": ({"power"}, (), {"hot"}, ()),
        "brew": ({"hot"}, (), {"brewed"}, {"hot"}),
        "serve": ({"brewed"}, (), {"served"}, {"brewed"}),
    },
    {"power"},
    ({"served"}, ()),
)


def test_luck_skips_steps_and_a_setback_repeats_them():
    monitor = Monitor(TEA, ["boil", "brew", "serve"])
    advised = [str(monitor.next(state).step) for state in (["power"], ["brewed"], ["power"], ["hot"])]
    assert advised == ["(boil)", "(serve)", "(boil)", "(brew)"]
    lost = monitor.next([])
    assert (lost.step, lost.done, lost.needs_replan, list(map(str, lost.missing))) == (None, False, True, ["(brewed)"])
    assert monitor.next(["served"]).done


def test_slips_are_errors():
    with pytest.raises(InputError, match="did you mean 'brew'"):
        Monitor(TEA, ["boil", "berw"])
    with pytest.raises(InputError, match="did you mean 'power'"):
        Monitor(TEA, ["boil"]).next(["powr"])


@pytest.mark.parametrize("switches", [STRIPS | {"negation": True, "equality": True, "typing": True}, {}])
@pytest.mark.parametrize("seed", range(15))
def test_it_finds_the_shortest_suffix_that_is_valid(seed, switches):
    problem, rng = random_problem(seed, **switches), random.Random(seed)
    _, steps = cheapest_plan(problem) or (None, ())
    states = list(reachable(problem))
    for plan in (steps, (*rng.sample(steps, len(steps)), *steps)):
        monitor = Monitor(problem, plan)
        for state in rng.sample(states, min(len(states), 10)):
            starts = [k for k in range(len(plan) + 1) if validate(problem, plan[k:], state=state)]
            advice = monitor.next(state)
            assert advice.needs_replan == bool(advice.missing)
            if not starts and not advice.needs_replan:  # the partial order found a way
                assert advice.step in applicable(problem, state)
                continue
            assert advice.needs_replan == (not starts)
            assert advice.done == (len(plan) in starts)
            assert advice.step == (plan[starts[-1]] if starts and not advice.done else None)


@pytest.mark.parametrize("seed", range(15))
def test_it_stays_right_along_a_plan_that_is_disturbed_now_and_then(seed):
    problem, rng = random_problem(seed), random.Random(seed)
    _, steps = cheapest_plan(problem) or (None, ())
    plan, states = (*steps, *steps), list(reachable(problem))
    monitor, state = Monitor(problem, plan), problem.init
    for _ in range(20):
        starts = [k for k in range(len(plan) + 1) if validate(problem, plan[k:], state=state)]
        advice = monitor.next(state)
        assert not starts or (advice.index, advice.needs_replan) == (max(starts), False)
        if advice.step and rng.random() < 0.7:
            state = successor(problem, state, advice.step)
        else:  # static atoms may go too
            state = [atom for atom in sorted(rng.choice(states)) if rng.random() < 0.9]


@pytest.mark.parametrize("arrival", ["(at ?y)", "(when (at ?x) (at ?y))"])
def test_following_a_plan_takes_work_in_proportion_to_its_length(arrival):
    def work(length):
        domain = f"""(define (domain d) (:predicates (at ?x) (road ?x ?y)) (:action go :parameters (?x ?y)
            :precondition (and (at ?x) (road ?x ?y)) :effect (and {arrival} (not (at ?x)))))"""
        pairs = [f"o{i} o{i + 1}" for i in range(length)]
        roads, objects = " ".join(f"(road {pair})" for pair in pairs), " ".join(f"o{i}" for i in range(length + 1))
        text = f"(define (problem p) (:domain d) (:objects {objects}) (:init (at o0) {roads}) (:goal (at o{length})))"
        problem, budget, state = parse(domain, text), Budget(), None
        monitor = Monitor(problem, [f"(go {pair})" for pair in pairs], budget=budget)
        for index in range(length):
            advice = monitor.next(state)
            assert advice.index == index
            state = successor(problem, state, advice.step)
        return budget.work

    assert work(400) < 15 * work(40)


def test_a_state_does_not_grow_with_all_that_was_ever_true():
    names = [f"p{i}" for i in range(300)]
    actions = {f"to-{after}": ({before}, (), {after}, {before}) for before, after in pairwise(names)}
    problem = from_sets(set(names), actions, {"p0"}, ({"p299"}, ()))
    state = successor(problem, None, list(actions))
    assert list(state.relations) == ["p299"]
