"""Conditions in negation normal form over numbered relations, and the joins that over-approximate them.

A term is a slot: an index into an array of objects, which is filled once for a constant and by joins for a
variable. Quantifiers are pushed inwards by variable elimination (Dechter, "Bucket elimination", 1999), so
the size of a ground condition depends on how its variables interlock and not on how many they are.
"""

from __future__ import annotations

from collections.abc import Iterable

from strips.model.expressions import Atom, Expression

# A relaxation multiplies a disjunction out if that gives few alternatives or copies few literals, and else drops it.
MOST_ALTERNATIVES = 8
MOST_COPIES = 500


class Condition:
    slots: tuple[int, ...]  # those that it reads from outside


class Literal(Condition):
    def __init__(self, relation: int, slots: tuple[int, ...], negated: bool, static: bool) -> None:
        self.relation = relation
        self.slots = slots
        self.negated = negated
        self.static = static


class Quantity:
    """An expression whose terms name `names`, which stand for the objects in `slots`.

    `use` says what is asked of it in a condition (`>=` or `>` zero, or just a value), or how it changes `target`.
    """

    def __init__(
        self, use: str, expression: Expression, target: Atom, names: tuple[str, ...], slots: tuple[int, ...]
    ) -> None:
        self.use, self.expression, self.target = use, expression, target
        self.names, self.slots = names, slots


class Test(Condition):
    """A comparison. A `negated` one holds whenever the comparison does not, even for lack of a value."""

    def __init__(self, quantity: Quantity, negated: bool = False) -> None:
        self.quantity = quantity
        self.slots = quantity.slots
        self.negated = negated


class Query:
    """A conjunction of literals to be solved for `variables`, of which only the `outputs` matter."""

    def __init__(self, literals: list[Literal], variables: tuple[int, ...], outputs: tuple[int, ...]) -> None:
        self.literals = literals
        self.variables = variables
        self.outputs = outputs


class Junction(Condition):
    """`exists variables: and parts` if it is conjunctive, else `forall variables: or parts`.

    A binding of the variables can only matter if one of the `guards` yields it. The guards settle the
    static literals, which leaves the `open_parts`. Variables in `kept` are yielded even if no part reads them.
    """

    def __init__(
        self, conjunctive: bool, parts: list[Condition], variables: tuple[int, ...] = (), kept: tuple[int, ...] = ()
    ) -> None:
        self.conjunctive = conjunctive
        self.parts = self.open_parts = parts
        self.variables = variables
        self.slots = tuple([slot for slot in slots_of(parts) if slot not in variables])
        self.outputs: tuple[int, ...] = ()
        self.guards: list[Query] = []
        self.recurs = True  # whether it may be asked about the same objects twice
        if variables:
            self.open_parts = [part for part in parts if not (isinstance(part, Literal) and part.static)]
            needed = slots_of(self.open_parts) + kept
            self.outputs = tuple([variable for variable in variables if variable in needed])
            for literals in relaxed(self, not conjunctive):
                inner = [slot for slot in slots_of(literals) if slot not in self.slots and slot not in variables]
                self.guards.append(Query(literals, variables + tuple(inner), self.outputs))


def slots_of(parts: Iterable[Condition]) -> tuple[int, ...]:
    found: dict[int, None] = {}
    for part in parts:
        for slot in part.slots:
            found[slot] = None
    return tuple(found)


def members(conjunctive: bool, condition: Condition) -> list[Condition]:
    """Its conjuncts, or else its disjuncts."""
    if isinstance(condition, Junction):
        junction = condition
        if junction.conjunctive == conjunctive and not junction.variables:
            return junction.parts
    return [condition]


def joined(conjunctive: bool, conditions: list[Condition]) -> Condition:
    parts: list[Condition] = []
    for condition in conditions:
        if not members(not conjunctive, condition):  # false in a conjunction, or true in a disjunction
            return condition
        parts += members(conjunctive, condition)
    return parts[0] if len(parts) == 1 else Junction(conjunctive, parts)


def complement(condition: Condition) -> Condition:
    """Holds just when the condition does not."""
    if isinstance(condition, Literal):
        literal = condition
        return Literal(literal.relation, literal.slots, not literal.negated, literal.static)
    if isinstance(condition, Test):
        test = condition
        return Test(test.quantity, not test.negated)
    assert isinstance(condition, Junction)
    junction = condition
    body = joined(not junction.conjunctive, [complement(part) for part in junction.parts])
    return quantified(not junction.conjunctive, junction.variables, body) if junction.variables else body


def quantified(existential: bool, variables: tuple[int, ...], body: Condition) -> Condition:
    """Each variable is bound around just the parts that read it, the least entangled first."""
    parts = members(existential, body)
    while variables:
        inside = least_entangled(variables, parts)
        taken = set(inside)
        parts = [part for part in parts if part not in taken]
        outside = set(slots_of(parts))
        own = tuple([variable for variable in variables if variable not in outside])
        variables = tuple([variable for variable in variables if variable in outside])
        cases = members(not existential, joined(existential, inside))
        if len(cases) == 1:
            parts.append(Junction(existential, inside, own))
        else:
            parts.append(joined(not existential, [quantified(existential, own, case) for case in cases]))
    return joined(existential, parts)


def least_entangled(variables: tuple[int, ...], parts: list[Condition]) -> list[Condition]:
    """The parts that read one variable, which is chosen so that they read the fewest others."""
    readers: dict[int, list[Condition]] = {variable: [] for variable in variables}
    for part in parts:
        for slot in set(part.slots):
            if slot in readers:
                readers[slot].append(part)
    return min(readers.values(), key=width)


def width(parts: list[Condition]) -> int:
    return len(slots_of(parts))


def relaxed(condition: Condition, negate: bool) -> list[list[Literal]]:
    """Conjunctions of static or positive literals, one of which holds wherever the condition (or its negation) does."""
    if isinstance(condition, Literal):
        literal = condition
        if negate:
            literal = Literal(literal.relation, literal.slots, not literal.negated, literal.static)
        return [[literal] if literal.static or not literal.negated else []]
    if isinstance(condition, Test):
        return [[]]
    assert isinstance(condition, Junction)
    junction = condition
    if junction.conjunctive != negate:
        return relaxed_conjunction(junction.parts, negate)
    if junction.variables:
        return [[]]
    alternatives = [literals for part in junction.parts for literals in relaxed(part, negate)]
    return alternatives if all(alternatives) else [[]]


def relaxed_conjunction(parts: list[Condition], negate: bool) -> list[list[Literal]]:
    choices = [relaxed(part, negate) for part in parts]
    alternatives = [[literal for options in choices if len(options) == 1 for literal in options[0]]]
    for options in choices:
        cheap = len(alternatives) == 1 and len(alternatives[0]) * len(options) <= MOST_COPIES
        if len(options) != 1 and (cheap or len(alternatives) * len(options) <= MOST_ALTERNATIVES):
            alternatives = [first + second for first in alternatives for second in options]
    return alternatives
