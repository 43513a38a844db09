"""Turns a condition under a binding into a conjunction of ground literals.

Static atoms, and atoms that were never reached, are replaced by their truth values. A disjunction that is
left with several cases becomes an auxiliary fact with a rule for each (Tseitin, 1968). Equal disjunctions
share their fact, and a quantifier is expanded once for each binding of the variables that it reads.
"""

from __future__ import annotations

from strips.ground.conditions import Condition, Junction, Literal, Quantity, Test
from strips.ground.graph import Graph, is_consistent, sort_distinct
from strips.ground.joins import Join, windows_on
from strips.ground.markers import FALSE, NO_PROFILE, RULE, TRUE
from strips.ground.scope import JoinScope
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

FEW_CASES = 8


class Expansion:
    """The `conjoin` methods push literals on the stack, or return False and leave it to the caller to tidy up."""

    def __init__(self, scope: JoinScope, graph: Graph) -> None:
        self.scope = scope
        self.graph = graph
        self.stack = Ints(scope.budget)
        self.first_auxiliary = graph.layer.size
        self.prepared = False

    def prepare(self) -> None:
        """Make what only conditions beyond STRIPS need."""
        if not self.prepared:
            budget = self.scope.budget
            self.prepared = True
            self.key = Ints(budget)
            self.cases = Ints(budget)  # a stack of conjunctions
            self.bindings = Ints(budget)  # a stack of the objects that quantifiers have yet to try
            self.conjunctions = Interner(budget)
            self.conjunctions.intern(self.key)
            self.disjunctions = Interner(budget)  # or a comparison, whose key starts with a negative number
            self.quantities: dict[Quantity, int] = {}
            self.expanded = Interner(budget)  # a quantifier and the objects that it read
            self.results = Ints(budget)  # the conjunction that came of each
            self.quantifiers: dict[Junction, tuple[int, list[Join]]] = {}

    def conjoin_all(self, conditions: list[Condition]) -> bool:
        for condition in conditions:
            if not self.conjoin(condition):
                return False
        return True

    def conjoin(self, condition: Condition) -> bool:
        if isinstance(condition, Literal):
            return self.conjoin_literal(condition)
        self.prepare()
        if isinstance(condition, Test):
            return self.conjoin_test(condition)
        assert isinstance(condition, Junction)
        junction = condition
        if junction.variables:
            return self.conjoin_quantifier(junction) if junction.recurs else self.expand(junction)
        return self.conjoin_all(junction.parts) if junction.conjunctive else self.conjoin_any(junction.parts)

    def conjoin_literal(self, literal: Literal) -> bool:
        self.scope.budget.spend(25)
        row = self.scope.find(literal)
        if row < 0 or literal.static:
            return (row < 0) == literal.negated
        relation = self.scope.relations[literal.relation]
        self.stack.push(2 * (relation.offset + row) + literal.negated)
        return True

    def conjoin_test(self, test: Test) -> bool:
        self.scope.budget.spend(100)
        self.write_key(test.quantity)
        known = self.disjunctions.count
        fact = self.first_auxiliary + self.disjunctions.intern(self.key)
        if self.disjunctions.count > known:
            self.graph.tests[fact] = test.quantity, self.scope.names(test.slots)
        self.stack.push(2 * fact + test.negated)
        return True

    def write_key(self, quantity: Quantity) -> None:
        """What tells a quantity under the binding from all others."""
        self.key.size = 0
        if quantity not in self.quantities:
            self.quantities[quantity] = -1 - len(self.quantities)
        self.key.push(self.quantities[quantity])
        for slot in quantity.slots:
            self.key.push(self.scope.binding[slot])

    def conjoin_any(self, conditions: list[Condition]) -> bool:
        if len(conditions) == 1:
            return self.conjoin(conditions[0])
        start, first_case = self.stack.size, self.cases.size
        for condition in conditions:
            if self.add_case(self.close(start, self.conjoin(condition))):
                break
        return self.conjoin_cases(first_case)

    def conjoin_quantifier(self, junction: Junction) -> bool:
        self.key.size = 0
        self.key.push(self.guards_of(junction)[0])
        for slot in junction.slots:
            self.key.push(self.scope.binding[slot])
        entry = self.expanded.intern(self.key)
        if entry == self.results.size:
            self.results.push(FALSE)
            start = self.stack.size
            result = self.close(start, self.expand(junction))
            self.results.items[entry] = result
        return self.conjoin_known(self.results.items[entry])

    def expand(self, junction: Junction) -> bool:
        start, first_case, first_binding = self.stack.size, self.cases.size, self.bindings.size
        holds = True
        for _ in range(self.push_bindings(junction)):
            self.pop_binding(junction)
            if junction.conjunctive:
                if self.add_case(self.close(start, self.conjoin_all(junction.open_parts))):
                    break
            elif not self.conjoin_any(junction.open_parts):
                holds = False
                break
        self.bindings.size = first_binding
        return self.conjoin_cases(first_case) if junction.conjunctive else holds

    def guards_of(self, junction: Junction) -> tuple[int, list[Join]]:
        if junction not in self.quantifiers:
            joins = [Join(self.scope, guard, windows_on(self.scope, guard)) for guard in junction.guards]
            self.quantifiers[junction] = len(self.quantifiers), joins
        return self.quantifiers[junction]

    def push_bindings(self, junction: Junction) -> int:
        """How many there are. They are listed first because inner quantifiers overwrite what a guard has bound."""
        if not junction.variables:
            return 1
        count = 0
        for join in self.guards_of(junction)[1]:
            join.start()
            while join.advance():
                count += 1
                for slot in junction.outputs:
                    self.bindings.push(self.scope.binding[slot])
        return count

    def pop_binding(self, junction: Junction) -> None:
        self.bindings.size -= len(junction.outputs)
        for i in range(len(junction.outputs)):
            slot = junction.outputs[i]
            self.scope.binding[slot] = self.bindings.items[self.bindings.size + i]

    def close(self, start: int, holds: bool) -> int:
        """Take the literals from `start` on off the stack, and number their conjunction."""
        self.scope.budget.spend(40 + 10 * (self.stack.size - start))
        number = FALSE
        if holds and is_consistent(self.stack, start):
            self.key.size = 0
            self.key.extend(self.stack, start, self.stack.size)
            number = self.conjunctions.intern(self.key)
        self.stack.size = start
        return number

    def add_case(self, conjunction: int) -> bool:
        """Whether it settles the disjunction."""
        if conjunction != FALSE:
            self.cases.push(conjunction)
        return conjunction == TRUE

    def conjoin_known(self, conjunction: int) -> bool:
        if conjunction != FALSE:
            self.append(conjunction, self.stack)
        return conjunction != FALSE

    def append(self, conjunction: int, target: Ints) -> int:
        table = self.conjunctions
        return target.extend(table, table.start(conjunction), table.start(conjunction + 1))

    def conjoin_cases(self, first: int) -> bool:
        """Take the cases from `first` on off their stack, and conjoin their disjunction."""
        sort_distinct(self.cases, first)
        end, self.cases.size = self.cases.size, first
        if end == first:
            return False
        if end == first + 1 or self.cases.items[first] == TRUE:
            return self.conjoin_known(self.cases.items[first])
        self.key.size = 0
        self.key.extend(self.cases, first, end)
        self.stack.push(2 * (self.first_auxiliary + self.disjunctions.intern(self.key)))
        return True

    def split(self, conditions: list[Condition]) -> int:
        """Push cases of which one holds just when the conditions do, and count them.

        A lone disjunction is spread over the cases if that copies little, which saves its auxiliary fact.
        """
        start, first_case, known = self.stack.size, self.cases.size, self.disjunctions.count
        whole = self.close(start, self.conjoin_all(conditions))
        lone = self.lone_disjunction(whole)
        if lone < 0 or (lone < known and self.disjunctions.start(lone + 1) - self.disjunctions.start(lone) > FEW_CASES):
            self.add_case(whole)
        else:
            for i in range(self.disjunctions.start(lone), self.disjunctions.start(lone + 1)):
                self.append(whole, self.stack)
                self.stack.size -= 1
                self.append(self.disjunctions.items[i], self.stack)
                self.add_case(self.close(start, True))
        return self.cases.size - first_case

    def lone_disjunction(self, conjunction: int) -> int:
        """The number of the only disjunction in it, or something negative."""
        if conjunction <= TRUE:
            return -1
        first, last = self.conjunctions.start(conjunction), self.conjunctions.start(conjunction + 1) - 1
        if last > first and self.conjunctions.items[last - 1] >> 1 >= self.first_auxiliary:
            return -1
        number = (self.conjunctions.items[last] >> 1) - self.first_auxiliary
        return -1 if number < 0 or self.is_test(number) else number

    def is_test(self, number: int) -> bool:
        return self.disjunctions.items[self.disjunctions.start(number)] < 0

    def add_rule(self, fact: int, conjunction: int) -> int:
        self.append(conjunction, self.graph.condition)
        self.graph.change.push(2 * fact)
        return self.graph.end_unit(RULE, -1, NO_PROFILE)

    def define_auxiliaries(self) -> None:
        """Give the graph the facts that stand for disjunctions, and their rules. Call it last."""
        graph = self.graph
        for number in range(self.disjunctions.count if self.prepared else 0):
            if self.is_test(number):
                graph.layer.push(0)
                continue
            start = graph.condition.size
            for i in range(self.disjunctions.start(number), self.disjunctions.start(number + 1)):
                self.scope.budget.spend(30)
                self.add_rule(graph.layer.size, self.disjunctions.items[i])
            layer = 1
            for i in range(start, graph.condition.size):
                literal = graph.condition.items[i]
                layer = max(layer, graph.layer.items[literal >> 1] + (literal & 1))
            graph.layer.push(layer)
