"""Iterated local search on the order of the errands, and on who runs them (Lourenço, Martin and Stützle, 2003).

A change takes out an errand, with those that use its product or those that follow it, and puts them in elsewhere: the
relocation and Or-opt moves of vehicle routing. The first of them may go to a rival, such as another robot. It is kept
if it costs no more, except in a short kick out of a local optimum.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.algorithms.routing.itinerary import Itinerary
from strips.search.algorithms.routing.vehicles import Vehicles
from strips.search.heuristics.base import DEAD_END
from strips.search.randomness import generator_for
from strips.tables.vectors import Ints

NONE = -1
FAR = 1 << 56
LONGEST_CHAIN = 4
PATIENCE = 4  # changes without a gain before a kick, for each pair of errands
KICK = 2  # changes, for each errand


class RoutingSearch(Engine):
    """It has no plan until it beats the one that it starts from."""

    works_for = 0

    def __init__(self, vehicles: Vehicles, budget: Budget, seed: int) -> None:
        Engine.__init__(self, budget)
        self.random = generator_for(seed)
        self.carried, self.kept = Ints(budget), Ints(budget)
        self.itinerary = Itinerary(vehicles, self.random, budget)
        self.draft = self.itinerary.draft

    def start_from(self, plan: list[int]) -> None:
        vehicles = self.itinerary.vehicles
        errands = [operator for operator in plan if not vehicles.is_move[operator]]
        self.draft.size = 0
        for operator in errands:
            self.draft.push(operator)
        self.bound, self.stale = min(vehicles.task.cost_of(plan), FAR), 0
        self.slack = min(vehicles.travel_in(plan) // (len(errands) + 1) + 1, FAR)  # that a kick's change may cost
        self.patience, self.kick = PATIENCE * len(errands) ** 2, KICK * len(errands)
        self.consider(FAR - 1)

    def step(self) -> int:
        if not self.itinerary.errands.size:
            return self.give_up()
        self.draft.size = 0
        self.draft.extend(self.itinerary.errands, 0, self.itinerary.errands.size)
        first = self.random.below(self.draft.size)
        place = self.near(first)
        self.relocate(first, place)
        if self.draft.size and self.random.below(4) == 0:  # and back the other way, for a swap
            self.relocate(min(place + self.carried.size, self.draft.size - 1), first)
        self.stale += 1
        if self.stale > self.patience + self.kick:
            self.stale = 0
        return self.consider(
            min(self.itinerary.cost + self.slack, FAR - 1) if self.stale > self.patience else self.itinerary.cost
        )

    def consider(self, limit: int) -> int:
        cost = self.itinerary.price(limit)
        if cost > limit:
            return 0
        if cost < self.itinerary.cost and self.stale <= self.patience:
            self.stale = 0
        self.itinerary.adopt(cost)
        if cost < min(self.bound, self.plan_cost):
            self.plan_cost = DEAD_END  # a limit may leave the plan half written
            self.itinerary.write_plan(self.plan)
            self.plan_cost, self.last_gain = cost, self.budget.work
        return 0

    def near(self, position: int) -> int:
        """Every scale of distance is as likely as any other."""
        reach = 2 << self.random.below(8)
        start, stop = max(position - reach, 0), min(position + reach, self.draft.size)
        return start + self.random.below(stop - start + 1)

    def relocate(self, first: int, place: int) -> int:
        self.take_out(first, 1 + self.random.below(LONGEST_CHAIN), self.random.below(3) == 0)
        if self.random.below(3) == 0 and self.carried.items[0] >= 0:
            self.carried.items[0] = ~self.carried.items[0]
        self.draft.size = done = 0
        spread = 1 << self.random.below(4)
        for i in range(self.random.below(32) == 0, self.carried.size):  # now and then the first is left out
            place = min(place, self.kept.size)
            self.draft.extend(self.kept, done, place)
            self.draft.push(self.carried.items[i])
            done, place = place, place + self.random.below(spread)
        self.budget.work += 60 + 2 * self.kept.size
        return self.draft.extend(self.kept, done, self.kept.size)

    def take_out(self, first: int, most: int, is_block: bool) -> int:
        """Part the draft into `carried` and `kept`."""
        self.carried.size = self.kept.size = 0
        self.kept.extend(self.draft, 0, first)
        product = NONE
        for position in range(first, self.draft.size):
            errand = self.draft.items[position]
            operator = errand if errand >= 0 else ~errand
            if self.carried.size == most:
                return self.kept.extend(self.draft, position, self.draft.size)
            if position == first or is_block or self.itinerary.needs.contains(operator, product):
                self.carried.push(errand)
                product = self.itinerary.rarest(self.itinerary.task.add, operator)
            else:
                self.kept.push(errand)
            self.budget.work += 5
        return 0
