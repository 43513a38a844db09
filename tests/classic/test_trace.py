import pickle
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

import strips
from strips.classic import trace
from strips.classic.solver import means_ends
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.report.trace import format_event
from strips.syntax.spelling import show

ROOT = Path(__file__).parents[2]


def reasoning(name):
    problem, events = strips.load(ROOT / f"examples/{name}.strips"), []
    return problem, means_ends(problem, Budget(), events.append), events


def text(name):
    problem, _, events = reasoning(name)
    return "\n".join(format_event(event, partial(show, problem)) for event in events)


def test_events_are_values():
    _, _, events = reasoning("monkey")
    bananas = Atom("have", ("bananas",))
    assert events[:3] == [
        trace.GoalSet(0, bananas),
        trace.DifferenceFound(0, bananas),
        trace.OperatorChosen(0, Step("takebananas", ("?x",)), bananas),
    ]
    assert trace.OperatorApplied(2, Step("move", ("a", "c")), (Atom("at", ("c",)),), (Atom("at", ("a",)),)) in events
    assert events[-1] == trace.GoalProved(0, bananas)
    assert pickle.loads(pickle.dumps(events)) == events
    assert str(events[0]) == "goal: (have bananas)"


def test_the_text_is_indented_and_keeps_the_users_spelling():
    assert "\n  operator: Ir(X, B), for MonoEn(B)\n    subgoal: MonoEn(X), NivelMono(abajo)\n" in text("mono")


@pytest.mark.parametrize("name", ["monkey", "shakey", "sussman"])
def test_the_plan_can_be_read_off_the_trace(name):
    _, plan, events = reasoning(name)
    steps = ()
    for event in events:
        if isinstance(event, trace.OperatorApplied):
            steps += (event.step,)
        elif isinstance(event, trace.Resumed | trace.ModelRevisited):
            steps = event.plan
    assert steps == plan


def lines(text):
    problem, events = strips.parse(text), []
    means_ends(problem, Budget(), events.append)
    return [format_event(event, partial(show, problem)).strip() for event in events]


def test_a_name_is_not_said_to_equal_itself():
    told = lines("Init(Have(Cake))\nGoal(Eaten(Cake))\nAction(Eat(Cake), PRECOND: Have(Cake) EFFECT: Eaten(Cake))")
    assert "subgoal: Have(Cake)" in told


def test_a_dropped_branch_says_why():
    told = lines("Init: Home\nGoal: Out\nActions:\nLeave\nPre: Open\nAdd: Out\nUnlock\nPre: Key\nAdd: Open")
    assert told[-2:] == ["dead end: no operator can supply all of Key", "give up: no relevant operator is left to try"]
    events = reasoning("monkey")[2]
    before = [first for first, second in pairwise(events) if isinstance(second, trace.Resumed)]
    assert before and all(isinstance(event, trace.Dropped) for event in before)


def test_the_work_in_a_corridor_is_linear():
    def work(rooms):
        doors = ", ".join(f"Door(R{n}, R{n + 1}), Door(R{n + 1}, R{n})" for n in range(rooms))
        go = "Go(x, y)\nPre: At(x), Door(x, y)\nEffects: At(y), not At(x)"
        problem, budget = strips.parse(f"Init: At(R0), {doors}\nGoal: At(R{rooms})\nActions:\n{go}"), Budget()
        assert len(means_ends(problem, budget)) == rooms
        return budget.work

    assert work(400) < 4.2 * work(100)
