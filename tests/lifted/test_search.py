import pytest
from random_tasks import brute_force, random_problem

import strips
from strips.lifted import relaxation
from strips.lifted.breadth import LiftedBreadth
from strips.lifted.guided import LiftedGuided
from strips.lifted.search import shortened
from strips.lifted.task import LiftedTask, is_supported
from strips.lifted.width import LiftedWidth
from strips.limits.budget import Budget
from strips.model.validation import validate
from strips.search.algorithms.engine import Outcome

SUPPORTED = dict.fromkeys(("disjunction", "quantifiers", "conditional_effects", "quantified_effects", "axioms"), False)


def supported_problem(seed):
    problems = (random_problem(seed + 1000 * attempt, **SUPPORTED) for attempt in range(20))
    return next(problem for problem in problems if is_supported(problem, Budget()))


def outcome(engine_type, task):
    engine, problem = engine_type(task, Budget()), task.problem
    result = engine.advance(10**12)
    if result == Outcome.FOUND:
        shorter = shortened(problem, engine.steps(), Budget())
        assert validate(problem, engine.steps()).valid
        assert validate(problem, shorter).valid
        assert len(shorter) <= len(engine.steps())
    return result


@pytest.mark.parametrize("seed", range(80))
def test_verdicts_agree_with_brute_force(seed, monkeypatch):
    problem = supported_problem(seed)
    task = LiftedTask(problem, Budget())
    expected = Outcome.PROVED if brute_force(problem) is None else Outcome.FOUND
    assert outcome(LiftedWidth, task) == expected
    for widest in (9, 1):
        monkeypatch.setattr(relaxation, "WIDEST_WHOLE", (widest,))
        assert outcome(LiftedGuided, task) in (expected, Outcome.GAVE_UP)


def test_a_step_without_a_cost_does_not_apply():
    problem = strips.parse(
        """(define (domain d) (:predicates (has ?x)) (:functions (total-cost) (price ?x))
            (:action buy :parameters (?x) :effect (and (has ?x) (increase (total-cost) (price ?x)))))""",
        """(define (problem p) (:domain d) (:objects a b) (:init (= (price b) 2)) (:goal (has a))
            (:metric minimize (total-cost)))""",
    )
    assert strips.solve(problem, engine="lifted").status is strips.Status.UNSOLVABLE


@pytest.mark.parametrize("seed", range(80))
def test_the_depth_of_breadth_first_search_is_a_lower_bound(seed):
    problem = supported_problem(seed).replace(metric=False)
    engine, optimum = LiftedBreadth(LiftedTask(problem, Budget()), Budget()), brute_force(problem)
    while engine.advance(1) == Outcome.RUNNING:
        assert optimum is None or engine.lower_bound <= optimum
    assert engine.outcome == (Outcome.PROVED if optimum is None else Outcome.FOUND)
    assert optimum is None or len(engine.steps()) == engine.lower_bound == optimum
