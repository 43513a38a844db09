"""How much annealing a plan gets, and what the clock needs to know of each operator."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from strips.ground.grounding import GroundTask
from strips.limits import LimitReached
from strips.model.expressions import TOTAL_TIME, Arithmetic, Atom, Number
from strips.model.features import changing_functions, objective_of
from strips.model.interference import SET, Key, Mentions, reads
from strips.model.problem import Problem
from strips.model.walking import terms_of
from strips.model.world import World
from strips.search.session import Search
from strips.temporal.makespan.annealing import Annealing
from strips.temporal.makespan.clock import Clock
from strips.temporal.translation import translation

MILLION = 1_000_000
NONE, MODES = -1, SET + 1
WORK_PER_CUBE = 300  # of the plan's length
MOST_AT_FIRST = 200 * MILLION
FIRST_HEAT, LAST_HEAT = 1.0, 0.05  # divided by the plan's length
PATIENCE = 30  # times the work that the best plan took
TICKS = 1000  # in a unit of time, where the task's costs do not measure it


class Operators:
    def __init__(self, problem: Problem, ground: GroundTask, world: World) -> None:
        self.ground, self.world, self.actions = ground, world, problem.domain.actions
        self.sources, self.mentions = problem.memo(translation).sources, problem.domain.memo(Mentions)
        self.changing = changing_functions(problem.domain)
        self.keys: dict[Key, int] = {}
        self.costs_are_durations = ground.monotone and objective_of(problem).expression == TOTAL_TIME
        self.scale = time_weight(world) / (ground.cost(1) - ground.cost(0)) if ground.monotone else TICKS

    def describe(self, operator: int) -> tuple[int, list[int], list[int]]:
        (number, duration), args = self.sources[self.ground.action(operator)], self.ground.step(operator).args
        action, keys = self.actions[number], self.keys
        at_start, at_end = [
            [keys.setdefault(key, len(keys)) * MODES + mode for key, mode in zip(reads(own, args), modes, strict=True)]
            for own, modes in self.mentions.possible(action)
        ]
        varies = any(term.predicate in self.changing for term in terms_of(duration))
        if self.costs_are_durations or (varies and self.ground.monotone):
            return NONE, at_start, at_end
        if isinstance(duration, Atom | Arithmetic):
            duration = self.world.value(duration, dict(zip([n for n, _ in action.parameters], args, strict=True))) or 0
        return min(max(round(duration * self.scale), 0), 1 << 52), at_start, at_end


def time_weight(world: World) -> Number:
    """How much worse the metric is for a unit of time, in the given state."""
    objective, values = objective_of(world.problem), []
    for world.elapsed in (1, 2):
        values.append(world.value(objective.expression) or 0)
    return (values[0] - values[1]) if objective.maximize else (values[1] - values[0])


def shortened(search: Search, operators: Operators, plan: list[int], anytime: bool) -> Iterator[list[int]]:
    """A better plan than the first, or that one. If `anytime`, then ever better ones until they stop coming."""
    budget, annealing = search.budget, None
    work = min(WORK_PER_CUBE * len(plan) ** 3, MOST_AT_FIRST + budget.work // 4)
    try:
        if work:
            clock = Clock(search.task, operators.describe, budget)
            annealing = Annealing(search.toolkit.variables, clock, search.seed, budget)
            _anneal(annealing, plan, work, 1)
    except (LimitReached, MemoryError):
        anytime = False  # no limit may lose a plan that was found
    yield annealing.best.to_list() if annealing is not None and annealing.best.size else plan
    if annealing is None or not anytime:
        return
    last_gain = budget.work
    for round_number in count():
        cost = annealing.cost
        try:
            work = max(work, min(work * 3 // 2, 2000 * MILLION))
            if round_number % 2 and not search.proved:
                search.seed += 1
                cheaper = list(search.follow(search.timetable("anytime"), budget.work + work // 2))
                if cheaper:
                    _anneal(annealing, cheaper[-1], work // 2, 1)
            else:
                _anneal(annealing, annealing.best.to_list(), work, (2, 1, 4, 0.5)[round_number // 2 % 4])
        except (LimitReached, MemoryError):
            anytime = False
        if annealing.cost < cost:
            last_gain = budget.work
            yield annealing.best.to_list()
        if not anytime or budget.work > PATIENCE * last_gain + 20 * MILLION:
            return


def _anneal(annealing: Annealing, plan: list[int], work: int, heat: float) -> None:
    annealing.start_from(plan)
    annealing.run(work, heat * FIRST_HEAT / max(len(plan), 1), LAST_HEAT / max(len(plan), 1))
