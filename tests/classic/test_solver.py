import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from random_tasks import brute_force, random_problem

import strips
from strips.classic import allowance
from strips.classic.solver import means_ends
from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.formulas import And, Atom, Not, Or, Parameter
from strips.model.problem import Effect
from strips.model.validation import validate
from strips.model.world import World
from strips.syntax.python.values import to_formula
from strips.syntax.source import MOST_DEPTH

EXAMPLES = Path(__file__).parents[2] / "examples"
SHAKEY_GOALS = {"Status(Switch1, On)": 4, "NextTo(Box1, Box2), NextTo(Box2, Box3)": 4, "AtRobot(f)": 5}


def example(name):
    return strips.load(EXAMPLES / f"{name}.strips")


def shakey(goal, more_facts=""):
    text = (EXAMPLES / "shakey.strips").read_text(encoding="utf-8")
    problem = strips.parse(text.replace("Initial state:", f"Initial state: {more_facts}"))
    return problem.replace(goal=to_formula(problem, goal))


def plan_of(problem, budget=None):
    steps = means_ends(problem, budget or Budget())
    assert steps is not None
    assert validate(problem, steps)
    return " ".join(map(str, steps))


def test_the_monkey_gets_the_bananas():
    assert plan_of(example("monkey")) == "(move a c) (movebox c b) (climbup b) (takebananas b)"
    assert plan_of(example("mono")) == "(ir a c) (llevarcaja c b) (trepar b) (tomarbananas b)"


@pytest.mark.parametrize("goal", SHAKEY_GOALS)
def test_shakey_gets_his_shortest_plans(goal):
    assert plan_of(shakey(goal)).count("(") == SHAKEY_GOALS[goal]


def test_sussmans_anomaly_is_solved():
    assert plan_of(example("sussman")) == "(unstack c a) (stack b c) (stack a b)"


@pytest.mark.parametrize("goal", SHAKEY_GOALS)
@pytest.mark.parametrize("fact", ["Colour(t#, c#)", "Pushable(b#), InRoom(b#, Room1)", "Connects(d#, r#, Room5)"])
def test_irrelevant_facts_add_no_nodes_and_at_most_their_share_of_work(goal, fact):
    few, many = Budget(), Budget()
    for size, budget in (10, few), (100, many):
        plan_of(shakey(goal, ", ".join(fact.replace("#", str(i)) for i in range(size))), budget)
    assert many.limits.counts["nodes"] == few.limits.counts["nodes"]
    assert many.work < 10 * few.work


LAMPS = """
Objects:
  a, b, c - Lamp
  fan - Machine
Axioms:
  forall x: On(x) and Near(x) -> Bright
Init: On(a), On(b), Near(b), Near(c), Broken(a)
Goal: {}
Actions:
  Light(x: Lamp)
    Pre: not On(x), not Broken(x)
    Add: On(x)
  Dim(x: Lamp)
    Pre: On(x)
    Delete: On(x)
  Swap(x: Lamp, y: Lamp)
    Pre: On(x), x != y, y = c
    Effects: Swapped(x)
"""


@pytest.mark.parametrize(
    ("goal", "plan"),
    [
        ("On(a)", ""),
        ("not On(a)", "(dim a)"),
        ("On(fan) or On(c)", "(light c)"),
        ("exists x: (Near(x) and On(x) and x != b)", "(light c)"),
        ("exists x: (Broken(x) and not On(x))", "(dim a)"),
        ("not (exists x: (On(x) and Broken(x)))", "(dim a)"),
        ("forall x: (Near(x) -> On(x))", "(light c)"),
        ("Swapped(b)", "(swap b c)"),
        ("not Bright", "(dim b)"),
        ("Bright, not On(b)", "(dim b) (light c)"),
    ],
)
def test_each_kind_of_condition_can_be_brought_about(goal, plan):
    assert plan_of(strips.parse(LAMPS.format(goal))) == plan


@pytest.mark.parametrize("goal", ["On(fan)", "Swapped(c)", "On(c), not On(c)", "Bright, not On(b), not On(c)"])
def test_the_search_ends_by_itself_where_there_is_no_plan(goal):
    events = []
    assert means_ends(strips.parse(LAMPS.format(goal)), Budget(), events.append) is None
    assert events[-1].reason == "no relevant operator is left to try"


def test_a_wildcard_delete_is_relevant_to_a_negative_goal():
    problem = strips.parse("Init: On(a), On(b)\nGoal: not On(a), not On(b)\nActions:\n Blackout\n  Delete: On($)")
    assert plan_of(problem) == "(blackout)"


def test_the_deepest_formula_that_can_be_read_is_within_reach():
    problem = strips.parse(LAMPS.format("On(c)"))
    goal = problem.goal
    for level in range(MOST_DEPTH):
        goal = And((Not(Atom("on", ("fan",))), goal)) if level % 2 else Or((Atom("on", ("fan",)), goal))
    assert means_ends(problem.replace(goal=goal), Budget(), str) == (("light", ("c",)),)


@pytest.mark.parametrize(
    ("effect", "feature"),
    [
        (Effect(add=(Atom("at", ("a",)),), condition=Atom("at", ("b",))), "conditional effects"),
        (Effect(add=(Atom("at", ("?z",)),), parameters=(Parameter("?z"),)), "quantified effects"),
    ],
)
def test_other_effects_are_refused_by_name(effect, feature):
    problem = example("monkey")
    action = problem.domain.actions[0].replace(effects=(effect,))
    with pytest.raises(strips.UnsupportedError, match=f"monkey.strips:6:.*{feature}.*'Move'"):
        means_ends(problem.replace(domain=problem.domain.replace(actions=(action,))), Budget())


def test_it_gives_up_when_its_nodes_are_spent():
    budget, events = Budget(), []
    assert means_ends(example("monkey"), budget, events.append, most_nodes=5) is None
    assert (budget.limits.counts["nodes"], events[-1].reason) == (5, "the budget of 5 nodes is spent")


@pytest.mark.parametrize("goal", ["exists {0}: ({1} and Odd)", "forall {0}: ({1})"])
def test_it_gives_up_inside_one_endless_formula(goal, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_INFERENCES", 2_000)
    apart = " and ".join(f"{x} != {y}" for x in "stuvwxyz" for y in "stuvwxyz" if x < y)
    goal = goal.format("s t u v w x y z", apart)
    problem = strips.parse(f"Init: Odd, Row(a, b, c, d, e, f, g)\nGoal: {goal}\nActions:\n Rest\n  Delete: Odd")
    events = []
    assert means_ends(problem, Budget(), events.append) is None
    assert "inferences" in events[-1].reason


def test_the_callers_limits_are_honoured():
    cancel = threading.Event()
    cancel.set()
    for budget, status in [
        (Budget(work_limit=500_000), Status.NOT_FOUND),
        (Budget(Limits(time_limit=0)), Status.OUT_OF_TIME),
        (Budget(Limits(memory_limit=0.005)), Status.OUT_OF_MEMORY),
        (Budget(Limits(cancel=cancel)), Status.CANCELLED),
    ]:
        with pytest.raises(LimitReached) as stop:
            means_ends(example("monkey"), budget)
        assert stop.value.status is status


def test_random_tasks_get_valid_plans_without_loops_and_few_are_missed():
    solvable = solved = 0
    for seed in range(120):
        problem = random_problem(seed, conditional_effects=False, same_names=False)
        if any(effect.parameters and effect.add for action in problem.domain.actions for effect in action.effects):
            continue
        steps = means_ends(problem, Budget(), most_nodes=300)
        solvable += steps is not None or brute_force(problem) is not None
        if steps is not None:
            solved += 1
            assert validate(problem, steps), seed
            world = World(problem)
            states = [world.atoms(), *[world.atoms() for step in steps if world.apply(step)]]
            assert len(set(map(frozenset, states))) == len(steps) + 1, seed
    assert solved >= 0.9 * solvable >= 25


def test_the_reasoning_does_not_depend_on_the_hash_seed():
    script = (
        "import sys, strips; from strips.limits.budget import Budget; from strips.classic.solver import means_ends\n"
        "for path in sys.argv[1:]: means_ends(strips.load(path), Budget(), print)"
    )
    names = "monkey", "mono", "registers", "shakey", "sussman"
    command = [sys.executable, "-c", script, *[EXAMPLES / f"{name}.strips" for name in names]]
    traces = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "123"}
    assert len(traces) == 1
    assert b"apply:" in traces.pop()
