"""Grounding, with lifted search beside it once that has proved to be a lot of work.

If one of the two runs out of memory, the other goes on; neither is given up before it has had all of it.
"""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from strips.ground.grounding import Grounding, GroundTask
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.search.algorithms.engine import Outcome
from strips.search.portfolio import Member, Portfolio, raise_unless_memory
from strips.search.recipes import TIMETABLES, lifted_pace


class Grounded(NamedTuple):
    grounding: Grounding
    ground: GroundTask  # for the problem's own state and goal


class LiftedVerdict(NamedTuple):
    steps: list[Step] | None  # None: it is proved that there is no plan


def ground_or_search(problem: Problem, budget: Budget) -> Grounded | LiftedVerdict:
    portfolio = Portfolio(budget)
    with closing(lifted_epochs(problem, portfolio)) as epochs:
        try:
            found: Grounded | Member | None = portfolio.beside(partial(grounded, problem), epochs, lifted_pace)
        except (LimitReached, MemoryError) as error:
            raise_unless_memory(error)
            found = None
        was_shared, was_crowded_out = portfolio.clock > 0, portfolio.out_of_memory
        found = found or next(filter(None, epochs), None)
    if found is None and was_crowded_out:
        found = lifted_winner(problem, budget)
    if isinstance(found, Member):
        return verdict_of(found, problem, budget)
    if found is None and not was_shared:
        raise LimitReached(Status.OUT_OF_MEMORY)
    return found or grounded(problem, budget)


def grounded(problem: Problem, budget: Budget) -> Grounded:
    grounding = Grounding(problem, budget)
    return Grounded(grounding, grounding.own_task(budget))


def search_lifted(problem: Problem, budget: Budget) -> LiftedVerdict:
    if (winner := lifted_winner(problem, budget)) is None:
        raise LimitReached(Status.OUT_OF_MEMORY)
    return verdict_of(winner, problem, budget)


def lifted_winner(problem: Problem, budget: Budget) -> Member | None:
    with closing(lifted_epochs(problem, Portfolio(budget))) as epochs:
        return next(filter(None, epochs), None)


def lifted_epochs(problem: Problem, portfolio: Portfolio) -> Generator[Member | None, None, None]:
    """They end with no winner if lifted search cannot take the problem, or has run out of memory."""
    from strips.lifted.search import in_slot
    from strips.lifted.task import LiftedTask, is_supported

    try:
        if is_supported(problem, portfolio.budget):
            task = LiftedTask(problem, portfolio.budget)
            yield from portfolio.follow(TIMETABLES["lifted"], partial(in_slot, task, portfolio))
    except (LimitReached, MemoryError) as error:
        raise_unless_memory(error)
        portfolio.out_of_memory = True


def verdict_of(winner: Member, problem: Problem, budget: Budget) -> LiftedVerdict:
    from strips.lifted.search import shortened, take_steps

    if winner.engine.outcome == Outcome.PROVED:
        return LiftedVerdict(None)
    steps = take_steps(winner)
    with suppress(LimitReached, MemoryError):  # no limit may lose a plan that was found
        steps = shortened(problem, steps, budget)
    return LiftedVerdict(steps)
