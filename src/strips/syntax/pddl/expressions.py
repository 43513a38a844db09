"""Numeric expressions. Arithmetic on numbers alone is worked out, and chains of `+` or `*` are flattened."""

from __future__ import annotations

from strips.model.expressions import DURATION, TOTAL_TIME, Atom, Expression
from strips.syntax.complaints import quoted
from strips.syntax.numbers import OPERATORS, arithmetic, read_number
from strips.syntax.pddl.features import UNSUPPORTED
from strips.syntax.pddl.names import Names
from strips.syntax.source import MOST_DEPTH, TOO_DEEP

OWN_TIME = "own-total-time"  # for a domain that declares and changes a function with the built-in one's name
OUT_OF_PLACE = {
    TOTAL_TIME.predicate: "only a metric can read 'total-time'; a function of your own needs another name",
    DURATION.predicate: "only a durative action has a '?duration'",
}


def read_expression(names: Names, node: int, depth: int) -> Expression:
    """After an error it gives 1, which leads to no further one as a cost, a divisor or a duration."""
    tree = names.tree
    head = tree.head(node)
    if head not in OPERATORS:
        number = read_number(tree.word(node))
        return (read_function_term(names, node) or 1) if number is None else number
    tree.budget.spend(1000)
    operands = tree.operands(node, tree.end(node), head) if head in "+*" else tree.arguments(node)
    if depth >= MOST_DEPTH:
        tree.error(node, TOO_DEEP)
    elif len(operands) < (2 if head == "/" else 1):
        tree.error(node, f"expected ({head} EXPRESSION EXPRESSION)")
    else:
        return arithmetic(head, [read_expression(names, operand, depth + 1) for operand in operands])
    return 1


def read_function_term(names: Names, node: int) -> Atom | None:
    """`(fuel ?r)`. PDDL lets a function without arguments go bare."""
    tree = names.tree
    name, listed = tree.head(node) or tree.word(node), tree.is_list(node)
    if name == TOTAL_TIME.predicate and OWN_TIME in names.functions and tree.end(node) <= node + 2:
        return Atom(OWN_TIME)
    if name in names.functions:
        if listed:
            return names.applied(node, names.functions[name])
        if not names.functions[name]:
            return Atom(name)
        tree.error(node, f"{quoted(name)} takes arguments; write ({name} ...)")
    elif name in names.predicates:
        tree.error(node, f"{quoted(name)} is a predicate, which has no numeric value; declare a function in :functions")
    elif not listed and (name in names.objects or name in names.variables):
        tree.error(node, f"{quoted(name)} stands for an object; expected a number or (FUNCTION ...)")
    elif name in OUT_OF_PLACE:
        tree.error(node, OUT_OF_PLACE[name])
    elif name in UNSUPPORTED:
        tree.refuse(node, UNSUPPORTED[name])
    elif not listed or not tree.head(node):
        tree.expected(node, "a number or (FUNCTION ...)")
    else:
        return names.undeclared_function(node)
    return None


def is_numeric(names: Names, node: int) -> bool:
    """Whether a side of `=` makes it a comparison of numbers, and not of objects."""
    word = names.tree.word(node)
    if word in names.variables or word in names.objects:
        return False
    return names.tree.is_list(node) or word in names.functions or read_number(word) is not None
