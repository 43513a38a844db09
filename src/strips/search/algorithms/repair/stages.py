"""A window of the plan as a row of stages, through which the free variables may take any route.

A step that changes no fixed variable is dropped. One that does is kept as it is if the free variables
cannot notice it. Otherwise it ends a stage, and its exits are the moves that have its effect on the fixed
variables. Within a stage, any move may be made that changes only free variables.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.repair.moves import Moves
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

NONE = -1
EVERYTHING = -1
ONE = 1
SIGNATURE_BITS = 61


class Stages:
    """Stage `s` ends at `position.items[s]`. Stages in a row share their inner moves while nothing changes those."""

    def __init__(self, moves: Moves, budget: Budget) -> None:
        self.moves, self.budget = moves, budget
        self.track, self.scope = self.moves.track, self.moves.scope
        self.variables = self.track.variables
        self.task = self.variables.task
        self.reads, self.writes, self.achievers = self.variables.reads, self.variables.writes, self.variables.achievers
        self.needs = self.task.precondition
        self.position = Ints(budget)
        self.first_inner, self.stop_inner = Ints(budget), Ints(budget)
        self.first_exit, self.stop_exit = Ints(budget), Ints(budget)
        self.kept = Ints(budget)  # positions
        self.candidates = Ints(budget)  # operators that may give inner moves
        self.signature = Longs(budget)  # of each: a bit for each fixed variable that it mentions. Variables share bits
        self.is_candidate = flags(budget, self.task.operator_count)
        self.watched_bits = ints(budget, self.track.width)  # of the fixed variables that candidates mention
        self.start = self.stop = 0
        self.first_word = self.tested = self.needed = 0  # the start, and what the rest of the plan asks for
        self.weight = 0  # of the steps that a route replaces

    def build(self, start: int, stop: int, last_work: int) -> bool:
        """False if that takes too much work."""
        self.start, self.stop = start, stop
        self.position.size = self.kept.size = self.weight = 0
        self.first_inner.size = self.stop_inner.size = self.first_exit.size = self.stop_exit.size = 0
        self.moves.clear()
        self.find_candidates()
        stale = EVERYTHING
        for position in range(start, stop):
            operator = self.track.steps.items[position]
            watched = self.changes_watched(position)
            if self.changed_fact(position) != NONE or not self.writes.length(operator):  # or it changes only values
                if not watched and not self.mentions_free(operator):
                    self.kept.push(position)
                    continue
                self.add_stage(position, stale)
                stale = watched
                if self.budget.work > last_work:
                    return False
            self.weight += self.moves.weight_of(operator)
        self.add_stage(stop, stale)
        self.first_word = self.scope.read_all(self.track.states, start * self.track.width)
        self.find_ending()
        return True

    def find_candidates(self) -> int:
        self.candidates.size = self.signature.size = 0
        for word in range(self.track.width):
            self.watched_bits[word] = 0
        for position in range(self.start, self.stop):
            if self.changed_fact(position) == NONE:
                self.nominate(self.track.steps.items[position])
        for value in range(self.scope.fact.size):
            fact = self.scope.fact.items[value]
            if fact != NONE:
                self.consider_achievers(fact)
                if self.task.negation.items[fact] >= 0 and self.variables.facts.length(self.variables.of[fact]) == 1:
                    self.consider_achievers(self.task.negation.items[fact])
        for i in range(self.candidates.size):
            self.is_candidate[self.candidates.items[i]] = False
        return 0

    def consider_achievers(self, fact: int) -> int:
        for i in range(self.achievers.starts.items[fact], self.achievers.starts.items[fact + 1]):
            if self.may_be_inner(self.achievers.items[i]):
                self.nominate(self.achievers.items[i])
        return self.budget.spend(12 * self.achievers.length(fact))

    def may_be_inner(self, operator: int) -> bool:
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            fact = self.needs.items[i]
            if self.scope.slot_of_fact(fact) == NONE:
                if self.task.delete.contains(operator, fact):
                    return False
            elif self.task.negated.items[fact] < 0 and not self.scope.code[fact]:
                return False
        return True

    def nominate(self, operator: int) -> int:
        if not self.is_candidate[operator]:
            self.is_candidate[operator] = True
            self.candidates.push(operator)
            self.signature.push(self.watch(self.reads, operator) | self.watch(self.writes, operator))
            self.budget.work += 20
        return 0

    def watch(self, variables: Rows, operator: int) -> int:
        signature = 0
        for i in range(variables.starts.items[operator], variables.starts.items[operator + 1]):
            if self.scope.slot_of[variables.items[i]] == NONE:
                self.watched_bits[self.variables.word[variables.items[i]]] |= self.variables.mask[variables.items[i]]
                signature |= ONE << variables.items[i] % SIGNATURE_BITS
        return signature

    def mentions_free(self, operator: int) -> bool:
        return (self.moves.slots_of(self.reads, operator) | self.moves.slots_of(self.writes, operator)) != 0

    def changes(self, position: int, variable: int) -> int:
        before = position * self.track.width + self.variables.word[variable]
        difference = self.track.states.items[before] ^ self.track.states.items[before + self.track.width]
        return difference & self.variables.mask[variable]

    def changes_watched(self, position: int) -> int:
        signature = 0
        operator = self.track.steps.items[position]
        for i in range(self.writes.starts.items[operator], self.writes.starts.items[operator + 1]):
            variable = self.writes.items[i]
            if self.changes(position, variable) & self.watched_bits[self.variables.word[variable]]:
                signature |= ONE << variable % SIGNATURE_BITS
        return signature

    def changed_fact(self, position: int) -> int:
        """A fact of a fixed variable that the step changes: the added one with the fewest achievers, if any."""
        operator = self.track.steps.items[position]
        best, fewest = NONE, self.task.operator_count + 1
        for i in range(self.writes.starts.items[operator], self.writes.starts.items[operator + 1]):
            variable = self.writes.items[i]
            if self.scope.slot_of[variable] == NONE and self.changes(position, variable):
                fact = self.variables.fact_in(variable, self.track.states, (position + 1) * self.track.width)
                if fact != NONE and self.achievers.length(fact) < fewest:
                    best, fewest = fact, self.achievers.length(fact)
                elif best == NONE:
                    best = self.variables.fact_in(variable, self.track.states, position * self.track.width)
        self.budget.work += 10 + 4 * self.writes.length(operator)
        return best

    def add_stage(self, position: int, stale: int) -> int:
        self.moves.look_at(position)
        if stale:
            self.first_inner.push(self.moves.operator.size)
            self.add_inner(position, stale)
            self.stop_inner.push(self.moves.operator.size)
        else:
            self.first_inner.push(self.first_inner.items[self.position.size - 1])
            self.stop_inner.push(self.stop_inner.items[self.position.size - 1])
        self.position.push(position)
        self.first_exit.push(self.moves.operator.size)
        if position < self.stop:
            self.add_exits(position)
        return self.stop_exit.push(self.moves.operator.size)

    def add_inner(self, position: int, stale: int) -> int:
        """Only candidates that mention a stale variable can have other moves than in the stage before."""
        old = stop = 0
        if stale != EVERYTHING:
            old, stop = self.first_inner.items[self.position.size - 1], self.stop_inner.items[self.position.size - 1]
        for i in range(self.candidates.size):
            is_stale = stale == EVERYTHING or self.signature.items[i] & stale != 0
            if is_stale:
                self.moves.add(self.candidates.items[i], position)
            while old < stop and self.moves.operator.items[old] == self.candidates.items[i]:
                if not is_stale:
                    self.moves.repeat(old)
                old += 1
        return self.budget.spend(2 * self.candidates.size)

    def add_exits(self, position: int) -> int:
        operator, fact = self.track.steps.items[position], self.changed_fact(position)
        self.moves.add(operator, position + 1)
        if fact != NONE and not self.track.state.holds[fact]:
            for i in range(self.achievers.starts.items[fact], self.achievers.starts.items[fact + 1]):
                if self.achievers.items[i] != operator:
                    self.moves.add(self.achievers.items[i], position + 1)
        return 0

    def find_ending(self) -> int:
        """A slot must end as it does now, unless the rest of the plan overwrites it unread or never asks for it."""
        self.tested = overwritten = 0
        for position in range(self.stop, self.track.steps.size):
            operator = self.track.steps.items[position]
            self.tested |= self.moves.slots_of(self.reads, operator) & ~overwritten
            overwritten |= self.moves.overwritten_by(operator)
        for slot in range(self.scope.free.size):
            variable = self.scope.free.items[slot]
            reaches_goal = self.variables.is_wanted[variable] and not overwritten & self.scope.mask.items[slot]
            if reaches_goal or self.variables.is_ruled[variable]:
                self.tested |= self.scope.mask.items[slot]
        self.needed = self.moves.word & self.tested
        return self.budget.spend(15 * (self.track.steps.size - self.stop))
