"""Any search takes any heuristic, and verdicts follow from what the parts declare."""

import math
from contextlib import suppress

import pytest
from state_spaces import counter, machines, spaces, switches

from strips.errors import UnsupportedError
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.search import portfolio
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import Heuristic
from strips.search.heuristics.hmax import MaxHeuristic
from strips.search.recipes import ALGORITHMS, ENGINES, HEURISTICS, TIMETABLES, Recipe, engine_named
from strips.search.session import Search
from strips.search.toolkit import Toolkit

MADE_UP = 1 << 20


class Unmet(Heuristic):
    """Written in Python, and declaring nothing."""

    def __init__(self, toolkit, budget):
        super().__init__(budget)
        self.goal = toolkit.task.goal.to_list()

    def evaluate(self, state):
        return sum(not state.holds[fact] for fact in self.goal)


def finished(task, algorithm, heuristic, **options):
    engine = Toolkit(task, Budget()).engine(Recipe("", algorithm, (heuristic,), options), Budget())
    engine.advance(10**9)
    return engine


@pytest.mark.parametrize("heuristic", [*HEURISTICS, Unmet])
@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if name != "regression"])  # which takes none
def test_any_search_takes_any_heuristic(algorithm, heuristic):
    found = 0
    for space in spaces()[::6]:
        engine = finished(space.task, algorithm, heuristic)
        if engine.outcome == Outcome.FOUND:
            found += 1
            assert engine.lower_bound <= space.optimum <= space.cost_of(engine.plan.to_list())
        elif engine.outcome == Outcome.PROVED:
            assert space.optimum is None
            assert heuristic is not Unmet
    assert found > 15


@pytest.mark.parametrize("algorithm", ["lazy", "eager"])
def test_a_heuristic_in_python_guides_the_search(algorithm):
    options = {"weight": math.inf} if algorithm == "eager" else {}
    engine = finished(switches(30), algorithm, Unmet, **options)
    assert (engine.plan.size, engine.lower_bound) == (30, 0)
    assert engine.expanded <= 30


def test_a_heuristic_in_python_proves_what_it_declares():
    declared = type("Declared", (Unmet,), {"safe_for": 0, "admissible_for": 0})
    assert finished(switches(5), "eager", declared).lower_bound == 5
    assert finished(switches(5), "eager", declared, weight=2).lower_bound == 0


def test_an_error_of_a_heuristic_reaches_the_caller():
    for estimate, error in ((lambda *_: 1 / 0, ZeroDivisionError), (lambda *_: math.nan, ValueError)):
        with pytest.raises(error):
            finished(switches(2), "lazy", type("Faulty", (Unmet,), {"evaluate": estimate}))


def test_an_override_is_never_ignored():
    class Seven(MaxHeuristic):
        def evaluate(self, state):
            return 7

    toolkit = Toolkit(counter(2), Budget())
    with suppress(TypeError):  # compiled code could not see it
        assert Seven(toolkit.relaxation, Budget())(toolkit.engine(Recipe("", "eager", ("blind",)), Budget()).state) == 7


@pytest.mark.parametrize("weight", [1.5, 5, math.inf])
def test_weighted_search_keeps_to_a_bound_on_cost(weight):
    for space in spaces():
        for slack in (0, 1) if space.optimum is not None else ():
            engine = Toolkit(space.task, Budget()).engine(Recipe("", "eager", ("ff",), {"weight": weight}), Budget())
            engine.bound = space.optimum + slack
            assert engine.advance(10**9) == (Outcome.FOUND if slack else Outcome.PROVED)
            assert not slack or space.cost_of(engine.plan.to_list()) == space.optimum


RUNS = {
    "first": Search.first,
    "cheapest": Search.cheapest,
    "anytime": lambda search: [*search.first(), *search.better()],
    **{name: lambda search, name=name: search.alone(engine_named(name)) for name in (*ENGINES, "astar-blind")},
}


@pytest.mark.parametrize("run", RUNS)
def test_nothing_is_proved_of_a_task_with_a_made_up_feature(run, monkeypatch):
    monkeypatch.setattr(portfolio, "SHORTEST_EPOCH", 20_000)
    early = {
        stage: tuple(slot._replace(joins=0, joins_per_size=0) for slot in timetable)
        for stage, timetable in TIMETABLES.items()
    }
    for seed in range(30):
        task = machines(seed)
        task.other_features = MADE_UP
        search = Search(task, Budget(work_limit=3_000_000), timetables=early)
        with suppress(LimitReached, UnsupportedError):
            list(RUNS[run](search))
        assert search.lower_bound == 0
        assert not search.proved or search.cost == 0
        assert search.plan is None or spaces()[seed].cost_of(search.plan) == search.cost
