import json
import pickle
import random
from itertools import pairwise

import pytest
from linearisations import linearisation
from random_tasks import STRIPS, random_problem

import strips
from strips.analysis.explanation import CausalLink, Cell, Change, Unmet
from strips.model.formulas import Atom, Not
from strips.model.validation import validate
from strips.model.world import World

KITCHEN = strips.parse("""
Initial state: Water, Bread
Goal: Tea, Toast
Actions:
  Boil
    Preconditions: Water
    Effects: Hot, not Water
  Brew
    Preconditions: Hot
    Effects: Tea, not Hot
  Grill
    Preconditions: Bread, not Wet
    Effects: Toast
  Spill
    Effects: Wet, not Hot
  Hum
    Effects: Tune
""")
FEATURES = [
    STRIPS,
    STRIPS | {"negation": True},
    {"conditional_effects": True, "quantified_effects": True, "negation": True},
    {"axioms": True, "stored_derived": True, "negation": True, "quantifiers": True, "disjunction": True},
    {"same_names": True},
    {},
]


def wander(problem, rng, length):
    """A random walk, made a valid plan by taking for the goal something that holds at its end."""
    world, steps = World(problem), []
    while len(steps) < length and (applicable := world.applicable()):
        steps.append(rng.choice(applicable))
        world.apply(steps[-1], rng.randrange(len(world.readings(steps[-1]))))
    goal = problem.goal if world.holds(problem.goal) else Not(problem.goal)
    return problem.replace(goal=goal), steps


@pytest.mark.parametrize("switches", FEATURES)
def test_every_linearisation_is_valid_and_redundant_steps_can_go(switches):
    reordered = 0
    for seed in range(25):
        rng = random.Random(seed)
        problem, steps = wander(random_problem(seed, **switches), rng, 8)
        found = strips.explain(problem, steps)
        assert found.plan.steps == tuple(steps)
        for _ in range(8):
            numbers = linearisation(len(steps), found.order, rng)
            reordered += numbers != sorted(numbers)
            assert validate(problem, [steps[number - 1] for number in numbers]), (seed, numbers)
        assert validate(problem, [steps[number - 1] for stage in found.stages for number in reversed(stage)])
        kept = [step for number, step in enumerate(steps, 1) if number not in found.redundant]
        assert validate(problem, kept), seed
        assert not any(validate(problem, kept[:gone] + kept[gone + 1 :]) for gone in range(len(kept))), seed
    assert reordered > 20


@pytest.mark.parametrize("switches", FEATURES[:4])
def test_the_destroyer_is_the_last_step_before_which_the_condition_held(switches):
    destroyed = 0
    for seed in range(25):
        rng = random.Random(seed)
        problem, steps = wander(random_problem(seed, **switches | {"same_names": False}), rng, 8)
        steps += rng.sample(steps, len(steps))
        found = strips.explain(problem, steps)
        for condition, destroyer in found.failure.unmet if found.failure else ():
            world, held = World(problem), []
            for number, step in enumerate(steps[: len(found.changes)], 1):
                held += [number] * world.holds(condition)
                world.apply(step)
            assert destroyer == max(held, default=None), seed
            destroyed += destroyer is not None
    assert destroyed > 3


def test_all_parts_of_a_small_plan():
    found = strips.explain(KITCHEN, ["Boil", "Grill", "Hum", "Brew", "Spill"])
    water, hot, bread, wet, tea, toast = map(Atom, ["water", "hot", "bread", "wet", "tea", "toast"])
    assert found.links == tuple(
        CausalLink(*link)
        for link in [(0, water, 1), (0, bread, 2), (0, Not(wet), 2), (1, hot, 4), (4, tea, 6), (2, toast, 6)]
    )
    assert found.triangle[1] == Cell(2, 0, (bread, Not(wet)))
    assert set(found.kernel(2)) == {hot, toast}
    assert found.changes[0] == Change((hot,), (water,))
    assert found.order == ((1, 4), (2, 5), (4, 5))
    assert found.stages[0] == (1, 2, 3)
    assert found.redundant == (3, 5)
    assert "Steps 3 and 5 are redundant." in str(found)
    assert "needs Bread, not Wet from the start" in str(found)
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(json.dumps(found.as_json()))["links"][2] == {
        "producer": 0,
        "condition": "(not (wet))",
        "consumer": 2,
    }


def test_an_invalid_plan_names_the_destroyer():
    found = strips.explain(KITCHEN, ["Boil", "Hum", "Spill", "Brew"])
    assert (found.status, found.plan, found.failure.step) == (None, None, 4)
    assert found.failure.unmet == (Unmet(Atom("hot"), 3),)
    assert "Brew needs Hot, which step 3, Spill, destroyed." in str(found)
    assert "The goal needs Tea, which has never held." in str(strips.explain(KITCHEN, []))
    assert "unknown action 'fry'" in str(strips.explain(KITCHEN, ["Boil", "Fry"]))


def test_a_derived_atom_rests_on_a_well_founded_proof():
    rooms = [f"r{number}" for number in range(1200)]
    wires = "".join(f"(wire {a} {b}) (wire {b} {a})" for a, b in pairwise(rooms))
    problem = strips.parse(
        """(define (domain d) (:predicates (on ?x) (lit ?x) (wire ?x ?y))
             (:derived (lit ?x) (or (exists (?y) (and (wire ?y ?x) (lit ?y))) (on ?x)))
             (:action switch :parameters (?x) :effect (on ?x)))""",
        f"(define (problem p) (:domain d) (:objects {' '.join(rooms)}) (:init {wires}) (:goal (lit r1199)))",
    )
    assert CausalLink(1, Atom("on", ("r0",)), 2) in strips.explain(problem, ["(switch r0)"]).links


def test_a_detour_in_a_long_plan_is_redundant():
    cells = [f"c{number}" for number in range(1001)]
    pairs = list(pairwise(cells))
    problem = strips.parse(
        """(define (domain d) (:predicates (at ?x) (next ?x ?y))
             (:action go :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y))
               :effect (and (not (at ?x)) (at ?y))))""",
        f"""(define (problem p) (:domain d) (:objects {" ".join(cells)})
             (:init (at c0) {"".join(f"(next {a} {b}) (next {b} {a})" for a, b in pairs)}) (:goal (at c1000)))""",
    )
    steps = [f"(go {a} {b})" for a, b in pairs]
    steps[500:500] = ["(go c500 c499)", "(go c499 c500)"]
    found = strips.explain(problem, steps)
    assert found.redundant == (501, 502)
    assert found.order == tuple((number, number + 1) for number in range(1, 1002))


def test_a_limit_ends_the_analysis_of_a_given_plan():
    with pytest.raises(strips.LimitReached):
        strips.explain(KITCHEN, ["Boil"], time_limit=0)
