"""How much annealing a plan gets, and what the clock needs to know of each operator."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from math import inf

from strips.ground.grounding import GroundTask
from strips.ground.task import Task
from strips.limits import LimitReached
from strips.model.expressions import TOTAL_TIME, Arithmetic, Atom, Expression, Number
from strips.model.features import changing_functions, objective_of
from strips.model.interference import SET, Key, Mentions, reads
from strips.model.walking import terms_of
from strips.model.world import World
from strips.search.randomness import generator_for
from strips.search.session import Search
from strips.temporal.makespan.annealing import Annealing
from strips.temporal.makespan.clock import Clock
from strips.temporal.makespan.dealing import deal
from strips.temporal.makespan.distances import Distances
from strips.temporal.makespan.mending import Mender

MILLION = 1_000_000
NONE, MODES = -1, SET + 1
WORK_PER_SQUARE, WORK_PER_CUBE = 1200, 70  # of the first plan's length
MOST_AT_FIRST, MOST_IN_A_ROUND = 100 * MILLION, 2000 * MILLION
FIRST_HEAT, LAST_HEAT = 1.0, 0.05  # divided by the plan's length
REHEATS = (2, 1, 4, 0.5)
PATIENCE, LEAST_WORK = 30, 20 * MILLION  # an anytime search ends after so many times the work of its best plan
TICKS = 1000  # in a unit of time, where the task's costs do not measure it


class Operators:
    """`sources` are a `Translation`'s."""

    def __init__(self, ground: GroundTask, world: World, sources: list[tuple[int, Expression]]) -> None:
        problem = world.problem
        self.ground, self.world, self.actions = ground, world, problem.domain.actions
        self.sources, self.mentions = sources, problem.domain.memo(Mentions)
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
    work = min(len(plan) ** 2 * (WORK_PER_SQUARE + WORK_PER_CUBE * len(plan)), MOST_AT_FIRST + budget.work // 4)
    try:
        if plan:
            clock = Clock(search.task, operators.describe, search.cost, budget)
            distances = Distances(search.toolkit.variables, search.cost // len(plan), budget)
            mender = Mender(distances, generator_for(search.seed), budget)
            annealing = Annealing(mender, clock, budget)
            cost = annealing.start_from(plan)
            dealt = deal(mender, clock, _goals_in_order(search.task, plan), work)
            _anneal(annealing, dealt if dealt and annealing.start_from(dealt) < cost else plan, work, 1)
    except (LimitReached, MemoryError):
        anytime = False  # no limit may lose a plan that was found
    yield plan if annealing is None or annealing.cost == inf else annealing.best.to_list()
    if annealing is not None and anytime:
        yield from _ever_shorter(search, annealing, work)


def _ever_shorter(search: Search, annealing: Annealing, work: int) -> Iterator[list[int]]:
    """Ever longer rounds. Every third starts from a plan that the ordinary anytime search has made cheaper."""
    budget, last_gain, is_stopped = search.budget, search.budget.work, False
    for number, heat in enumerate(cycle(REHEATS)):
        cost, work = annealing.cost, min(work * 4 // 3, MOST_IN_A_ROUND)
        try:
            if number % 3 or search.proved:
                _anneal(annealing, annealing.best.to_list(), work, heat)
            else:
                search.seed, known = search.seed + 1, search.plan
                list(search.better(search.budget.work + work))
                if search.plan and search.plan is not known:
                    _anneal(annealing, search.plan, work, 1)
        except (LimitReached, MemoryError):
            is_stopped = True
        if annealing.cost < cost:
            last_gain = budget.work
            yield annealing.best.to_list()
        if is_stopped or budget.work > PATIENCE * last_gain + LEAST_WORK:
            return


def _anneal(annealing: Annealing, plan: list[int], work: int, heat: float) -> None:
    annealing.start_from(plan)
    annealing.run(work, heat * FIRST_HEAT / max(len(plan), 1), LAST_HEAT / max(len(plan), 1))


def _goals_in_order(task: Task, plan: list[int]) -> list[int]:
    """As the plan last adds them, which is an order in which they can be reached."""
    last = {fact: position for position, operator in enumerate(plan) for fact in task.add.row(operator)}
    return sorted(task.goal.to_list(), key=lambda fact: last.get(fact, len(plan)))
