"""Repairs one random part of the plan after another (after Shaw, 1998).

Windows come in scales, each twice as long as the last, and every scale gets the same work. A scale
frees more steps while its repairs end within their allowance, and fewer when they do not.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, INEXACT, NUMBERS
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.algorithms.repair.choice import Choice
from strips.search.algorithms.repair.estimates import Estimates
from strips.search.algorithms.repair.free_variables import FreeVariables
from strips.search.algorithms.repair.moves import Moves
from strips.search.algorithms.repair.route import Route
from strips.search.algorithms.repair.stages import Stages
from strips.search.algorithms.repair.track import Track
from strips.search.randomness import generator_for
from strips.search.space.variables import Variables
from strips.tables.arrays import ints, longs

SHORTEST_WINDOW = 8
SCALES = 10
EIGHTHS = 3  # sizes have that many bits after the point
FIRST_SIZE = 4 << EIGHTHS
LARGEST_SIZE = 200 << EIGHTHS
PATIENCE = 150  # allowances


class RepairSearch(Engine):
    """It gives up once it has gone long without a cheaper one."""

    works_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS | INEXACT  # it ignores values, but its track replays them

    def __init__(self, variables: Variables, budget: Budget, plan: list[int], seed: int, allowance: int) -> None:
        Engine.__init__(self, budget)
        self.allowance = allowance  # the work for one repair's stages, and again for its route
        self.random = generator_for(seed)
        self.track = Track(variables, budget, plan)
        self.plan, self.plan_cost = self.track.steps, self.track.cost
        scope = FreeVariables(variables, budget)
        self.choice = Choice(self.track, scope, self.random, budget)
        self.stages = Stages(Moves(self.track, scope, budget), budget)
        self.route = Route(Estimates(self.stages, budget), self.random, budget)
        self.size = ints(budget, SCALES, FIRST_SIZE)
        self.spent = longs(budget, SCALES)

    def step(self) -> int:
        work, cost = self.budget.work, self.track.cost
        if not cost or work - self.last_gain > PATIENCE * self.allowance + (self.last_gain >> 1):
            return self.give_up()
        scale = self.next_scale()
        if self.repair(SHORTEST_WINDOW << scale, 1 + self.random.below(1 + (self.size[scale] >> EIGHTHS))):
            self.size[scale] = min(self.size[scale] + 1 + (self.size[scale] >> 5), LARGEST_SIZE)
        else:
            self.size[scale] -= self.size[scale] >> 2
        self.spent[scale] += self.budget.work - work
        if self.track.cost < cost:
            self.plan_cost, self.last_gain = self.track.cost, self.budget.work
        return 0

    def next_scale(self) -> int:
        best = 0
        for scale in range(1, SCALES):
            if SHORTEST_WINDOW << (scale - 1) < self.track.steps.size and self.spent[scale] < self.spent[best]:
                best = scale
        return best

    def repair(self, span: int, size: int) -> bool:
        """Whether it ended within the allowance."""
        length = self.track.steps.size
        span += self.random.below(span)
        centre = self.random.below(length)
        start = centre - self.random.below(span)
        start, stop = max(start, 0), min(start + span, length)
        # The order of unrelated steps decides which repairs there are, so it keeps changing.
        self.track.postpone(start + self.random.below(stop - start), min(stop + self.random.below(span), length))
        self.choice.choose(start, stop, centre, size)
        if not self.stages.build(start, stop, self.budget.work + self.allowance):
            return False
        if not self.route.prepare(self.budget.work + 8 * self.allowance):
            return False
        last_work = self.budget.work + self.allowance
        if self.route.find(last_work):
            self.track.adopt()
        return self.budget.work < last_work
