"""Which units of a graph can fire from a state, and which of those can matter to a goal.

Forwards: a literal is `possible` if the delete relaxation reaches it, so one whose opposite is not possible
always holds. Backwards: a literal is `wanted` if the goal or a kept unit is the better for it. Leaving out
a step that makes nothing wanted true never spoils a plan, so the cheapest plan survives.
"""

from __future__ import annotations

from strips.ground.graph import Graph
from strips.ground.markers import NO_PROFILE, RULE
from strips.limits.budget import Budget
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints, Longs

# Why a unit is kept.
HELPS = 1
HARMS = 2


class Pruning:
    def __init__(self, graph: Graph, state: Ints, budget: Budget) -> None:
        self.graph = graph
        self.budget = budget
        literals = 2 * graph.layer.size
        self.initial = flags(budget, literals)  # for a derived fact: whether it is known always to hold
        self.possible = flags(budget, literals)
        self.wanted = flags(budget, literals)
        self.read = flags(budget, literals)  # by the goal or a kept unit
        self.unmet = ints(budget, graph.owner.size + 1)  # a unit can fire if this is 0
        self.kept = flags(budget, graph.owner.size + 1)
        self.queue = Ints(budget)
        self.queue.reserve(literals)
        self.assume(state)

    def assume(self, state: Ints) -> None:
        for fact in range(self.graph.layer.size):
            self.initial[2 * fact + 1] = True
        for i in range(state.size):
            self.initial[2 * state.items[i]] = True
            self.initial[2 * state.items[i] + 1] = False

    def doubt_state(self) -> None:
        """Take it that any stored fact may become false, even if no unit deletes it."""
        for fact in range(self.graph.stored_count):
            self.initial[2 * fact + 1] = True

    def assume_test(self, fact: int, may_hold: bool, may_fail: bool) -> None:
        self.initial[2 * fact], self.initial[2 * fact + 1] = may_hold, may_fail

    def reach(self, avoided: set[int], prices: Longs) -> None:
        """Find what is possible without the avoided instances, and those whose profiles have no price."""
        again = True
        while again:
            self.count_conditions(avoided, prices)
            self.propagate()
            again = self.graph.layer.size > self.graph.stored_count and self.settle_derived()

    def count_conditions(self, avoided: set[int], prices: Longs) -> None:
        graph = self.graph
        self.budget.spend(4 * graph.owner.size)
        for unit in range(graph.owner.size):
            self.unmet[unit] = graph.condition.length(unit) + self.is_effect(unit) + self.lacks_price(unit, prices)
        for unit in range(graph.owner.size if avoided else 0):
            self.unmet[unit] += graph.instance.items[unit] in avoided

    def is_effect(self, unit: int) -> bool:
        return self.graph.owner.items[unit] != unit and self.graph.owner.items[unit] != RULE

    def propagate(self) -> None:
        graph = self.graph
        for literal in range(2 * graph.layer.size):
            self.possible[literal] = self.initial[literal]
            if self.initial[literal]:
                self.queue.push(literal)
        for unit in range(graph.owner.size):
            if self.unmet[unit] == 0 and not self.is_effect(unit):
                self.fire(unit)
        while self.queue.size:
            literal = self.queue.pop()
            self.budget.spend(5 + 4 * graph.readers.length(literal))
            for i in range(graph.readers.starts.items[literal], graph.readers.starts.items[literal + 1]):
                self.meet(graph.readers.items[i])

    def meet(self, unit: int) -> None:
        self.unmet[unit] -= 1
        if self.unmet[unit] == 0:
            self.fire(unit)

    def fire(self, unit: int) -> None:
        self.budget.work += 20
        for i in range(self.graph.change.starts.items[unit], self.graph.change.starts.items[unit + 1]):
            literal = self.graph.change.items[i]
            if not self.possible[literal]:
                self.possible[literal] = True
                self.queue.push(literal)
        effect = unit + 1
        while effect < self.graph.owner.size and self.graph.owner.items[effect] == unit:
            self.meet(effect)
            effect += 1

    def settle_derived(self) -> bool:
        """Find derived facts that always hold. True if some unit had counted on the negation of one."""
        graph = self.graph
        refuted = False
        for unit in range(graph.owner.size):
            self.settle(unit)
        while self.queue.size:
            literal = self.queue.pop()
            refuted |= graph.readers.length(literal ^ 1) > 0
            for i in range(graph.readers.starts.items[literal], graph.readers.starts.items[literal + 1]):
                self.settle(graph.readers.items[i])
        return refuted

    def settle(self, unit: int) -> None:
        graph = self.graph
        if graph.owner.items[unit] != RULE or self.unmet[unit]:
            return
        self.budget.spend(5 + graph.condition.length(unit))
        for i in range(graph.condition.starts.items[unit], graph.condition.starts.items[unit + 1]):
            if self.possible[graph.condition.items[i] ^ 1]:
                return
        head = graph.change.items[graph.change.starts.items[unit]]
        if not self.initial[head]:
            self.initial[head] = True
            self.initial[head ^ 1] = self.possible[head ^ 1] = False
            self.queue.push(head)

    def units_by_profile(self) -> dict[int, list[int]]:
        """The units that can fire."""
        found: dict[int, list[int]] = {}
        self.budget.spend(20 * self.graph.owner.size)
        for unit in range(self.graph.owner.size):
            if self.unmet[unit] == 0 and self.graph.profile.items[unit] != NO_PROFILE:
                found.setdefault(self.graph.profile.items[unit], []).append(unit)
        return found

    def unit_without_price(self, prices: Longs) -> int:
        """An operator that lacks nothing else to fire, or -1."""
        for unit in range(self.graph.owner.size):
            if self.unmet[unit] == 1 and self.lacks_price(unit, prices):
                return unit
        return -1

    def lacks_price(self, unit: int, prices: Longs) -> bool:
        return self.graph.owner.items[unit] == unit and prices.items[self.graph.profile.items[unit]] < 0

    def first_impossible(self, literals: Ints) -> int:
        """Its position, or -1."""
        for i in range(literals.size):
            if not self.possible[literals.items[i]]:
                return i
        return -1

    def varies(self, literal: int) -> bool:
        return self.possible[literal] != 0 and self.possible[literal ^ 1] != 0

    def want_goal(self, goal: Ints, everything: bool) -> None:
        for i in range(goal.size):
            self.read[goal.items[i]] = True
            self.want(goal.items[i])
        for literal in range(2 * self.graph.atom_count if everything else 0):
            self.want(literal)
        for unit in range(self.graph.owner.size if everything else 0):
            if self.graph.owner.items[unit] == unit:
                self.keep_maker(unit)

    def keep_relevant(self) -> list[int]:
        """Keep what the newly wanted literals call for. Returns those that are comparisons, which no unit makes."""
        graph = self.graph
        tests = []
        while self.queue.size:
            literal = self.queue.pop()
            if literal >= 2 * graph.atom_count and not graph.layer.items[literal >> 1]:
                tests.append(literal)
            self.budget.spend(10 + 6 * (graph.makers.length(literal) + graph.makers.length(literal ^ 1)))
            for i in range(graph.makers.starts.items[literal], graph.makers.starts.items[literal + 1]):
                self.keep_maker(graph.makers.items[i])
            opposite = literal ^ 1
            if graph.operator_count < graph.owner.size:
                for i in range(graph.makers.starts.items[opposite], graph.makers.starts.items[opposite + 1]):
                    self.keep_threat(graph.makers.items[i])
        return tests

    def want(self, literal: int) -> None:
        if not self.wanted[literal] and self.varies(literal):
            self.wanted[literal] = True
            self.queue.push(literal)

    def keep_maker(self, unit: int) -> None:
        if self.unmet[unit] == 0:
            self.keep(unit, HELPS)
            if self.is_effect(unit):
                self.keep(self.graph.owner.items[unit], HELPS)

    def keep_threat(self, unit: int) -> None:
        """An operator that harms can be left out. A rule or an effect can only be dodged."""
        if self.unmet[unit] == 0 and self.graph.owner.items[unit] != unit:
            self.keep(unit, HARMS)

    def keep(self, unit: int, role: int) -> None:
        if self.kept[unit] & role:
            return
        self.kept[unit] |= role
        self.budget.work += 20
        for i in range(self.graph.condition.starts.items[unit], self.graph.condition.starts.items[unit + 1]):
            literal = self.graph.condition.items[i]
            self.read[literal] = True
            self.want(literal ^ (role == HARMS))

    def forget_unmade(self) -> None:
        """A stored literal that only dropped operators made true is no longer possible."""
        graph = self.graph
        for literal in range(2 * graph.stored_count):
            if self.possible[literal] and not self.initial[literal]:
                self.possible[literal] = False
                for i in range(graph.makers.starts.items[literal], graph.makers.starts.items[literal + 1]):
                    unit = graph.makers.items[i]
                    if self.kept[unit] and self.kept[graph.owner.items[unit]]:
                        self.possible[literal] = True
                        break
