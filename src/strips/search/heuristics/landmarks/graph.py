"""Landmarks and their orders, after Richter and Westphal's LAMA (2010).

A landmark is a set of facts, one of which holds at some point of every plan. Single facts come from the
goal's labels. Then whatever all first achievers of a landmark need is a landmark too: a fact that they
share, or a few facts of one predicate. They only steer the search, so no verdict rests on them.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.landmarks.labels import Labels
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.tables.arrays import ints
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

LARGEST_DISJUNCTION = 4


class Landmarks:
    """The goal's facts are the first landmarks. It is read-only once built.

    `needs[l]`: the landmarks that must hold just before l first does.
    `spoils[l]`: the goals that reaching l would undo, so they are better reached after it.
    """

    def __init__(
        self, graph: Relaxation, layout: Layout, groups: Rows, budget: Budget, disjunctive: bool = True
    ) -> None:
        self.graph = graph
        self.task = graph.task
        self.budget = budget
        self.initial = State(layout, budget)
        self.labels = Labels(graph, self.initial, budget)
        self.achievers = graph.heads.inverted(graph.fact_count, budget)
        self.groups = groups
        self.groups_of = groups.inverted(self.task.fact_count, budget)
        self.numbers = Interner(budget)
        self.facts = Rows(budget)
        self.needs = Rows(budget)
        self.spoils = Rows(budget)
        self.tally = ints(budget, graph.fact_count)
        self.key = Ints(budget)
        self.conditions = Rows(budget)  # of each first achiever of the landmark at hand
        self.first_operators = Ints(budget)
        self.find(disjunctive)

    def find(self, disjunctive: bool) -> None:
        for i in range(self.task.goal.size):
            self.number_of_fact(self.task.goal.items[i])
        entries = self.graph.body.size
        settled = self.labels.propagate(5_000_000 + 300 * entries)
        for i in range(self.task.goal.size if settled else 0):
            for j in range(self.labels.start[self.task.goal.items[i]], self.labels.stop[self.task.goal.items[i]]):
                if self.labels.members.items[j] < self.task.fact_count:
                    self.number_of_fact(self.labels.members.items[j])
        while self.needs.count < self.facts.count:
            landmark = self.needs.count
            if settled and self.list_first_achievers(landmark):
                needed = self.shared(self.conditions, Ints(self.budget, range(self.conditions.count)))
                for fact in needed:
                    self.needs.push(self.number_of_fact(fact))
                if disjunctive:
                    self.add_disjunctive_needs()
                self.add_spoiled_goals(landmark, needed)
            self.needs.end_row()
            self.spoils.end_row()

    def number_of_fact(self, fact: int) -> int:
        self.key.size = 0
        self.key.push(fact)
        return self.number_of_key()

    def number_of_key(self) -> int:
        number = self.numbers.intern(self.key)
        if number == self.facts.count:
            self.facts.extend(self.key, 0, self.key.size)
            self.facts.end_row()
        return number

    def list_first_achievers(self, landmark: int) -> bool:
        self.conditions.size = self.conditions.count = self.first_operators.size = 0
        self.conditions.starts.size = 1
        for i in range(self.facts.starts.items[landmark], self.facts.starts.items[landmark + 1]):
            fact = self.facts.items[i]
            if self.initial.holds[fact]:
                return False
            for j in range(self.achievers.starts.items[fact], self.achievers.starts.items[fact + 1]):
                if self.labels.can_be_first(self.achievers.items[j], fact):
                    self.list_conditions(self.achievers.items[j])
                    self.conditions.end_row()
                    self.first_operators.push(self.graph.operator.items[self.achievers.items[j]])
        self.budget.spend(500 + 20 * self.conditions.size)
        return self.conditions.count > 0

    def list_conditions(self, node: int) -> None:
        for i in range(self.graph.body.starts.items[node], self.graph.body.starts.items[node + 1]):
            fact = self.graph.body.items[i]
            if fact < self.task.fact_count:
                self.conditions.push(fact)
            else:  # an auxiliary fact, which has one achiever
                self.list_conditions(self.achievers.items[self.achievers.starts.items[fact]])

    def shared(self, facts: Rows, rows: Ints) -> list[int]:
        """The facts that all those rows have."""
        for i in range(rows.size):
            for j in range(facts.starts.items[rows.items[i]], facts.starts.items[rows.items[i] + 1]):
                if self.tally[facts.items[j]] == i:
                    self.tally[facts.items[j]] += 1
        common = []
        for j in range(facts.starts.items[rows.items[0]], facts.starts.items[rows.items[0] + 1]):
            if self.tally[facts.items[j]] == rows.size:
                common.append(facts.items[j])
            self.tally[facts.items[j]] = 0
        return common

    def add_disjunctive_needs(self) -> None:
        predicates = sorted({self.predicate(fact) for fact in self.conditions.row(0)} - {-1})
        for predicate in predicates:
            self.budget.spend(self.conditions.length(0))
            if self.choose_disjunction(predicate):
                self.needs.push(self.number_of_key())

    def choose_disjunction(self, predicate: int) -> bool:
        """Put in `key` the facts of a predicate that the first achievers need, if they make a new landmark."""
        chosen: set[int] = set()
        for row in range(self.conditions.count):
            covered = False
            for i in range(self.conditions.starts.items[row], self.conditions.starts.items[row + 1]):
                fact = self.conditions.items[i]
                if self.predicate(fact) == predicate and not self.is_landmark(fact):
                    if self.initial.holds[fact]:
                        return False
                    chosen.add(fact)
                    covered = True
            if not covered or len(chosen) > LARGEST_DISJUNCTION:
                return False
        self.key = Ints(self.budget, sorted(chosen))
        return True

    def predicate(self, fact: int) -> int:
        return self.task.atoms.items[self.task.atoms.starts.items[fact]] if self.task.atoms.length(fact) else -1

    def is_landmark(self, fact: int) -> bool:
        return self.landmark_of(fact) >= 0

    def landmark_of(self, fact: int) -> int:
        self.key.size = 0
        self.key.push(fact)
        return self.numbers.find(self.key)

    def add_spoiled_goals(self, landmark: int, needed: list[int]) -> None:
        if self.facts.length(landmark) > 1:
            return
        fact = self.facts.items[self.facts.starts.items[landmark]]
        present = [fact, *needed]
        undone: set[int] = set()
        if min(self.first_operators.to_list()) >= 0:
            present += self.shared(self.task.add, self.first_operators)
            undone.update(self.shared(self.task.delete, self.first_operators))
        for member in present:
            for group in self.groups_of.row(member):
                self.budget.spend(20 * self.groups.length(group))
                undone.update([other for other in self.groups.row(group) if other != member])
        for goal in sorted(undone):
            number = self.landmark_of(goal)
            if 0 <= number < self.task.goal.size and goal != fact and not self.labels.precedes(goal, fact):
                self.spoils.push(number)
