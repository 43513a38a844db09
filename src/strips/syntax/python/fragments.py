"""Conditions, expressions and effects that come as strings of their own, over the names of a problem."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from strips.errors import InputError
from strips.limits.budget import Budget
from strips.model.problem import Effect, Problem
from strips.syntax.complaints import Complaints
from strips.syntax.pddl.expressions import read_expression
from strips.syntax.pddl.formulas import Effects, read_condition
from strips.syntax.pddl.names import Names
from strips.syntax.pddl.problem import Declarations
from strips.syntax.pddl.tree import Tree
from strips.syntax.source import Source

T = TypeVar("T")

# Notation can start with a bracket too. What gives it away is an operator, or a name that touches its own bracket.
NOTATION = (
    r"(?i)[,&|~!¬∧∨]|->|[\w)]\s+(and|or)\s|[\w)]\s*[<>=≤≥+*/]|[\w)]\s+-\s+(?!\(either)[\w?-]*[(\d]"
    r"|(?<![\w?-])(?!(and|or|not|imply|exists|forall|when|start|end|all|assign|(in|de)crease)\()\w[\w-]*\("
)


def read_fragment(text: str, problem: Problem, kind: str) -> list[Any]:
    """Each "formula", "expression" or "effect" in a text of either syntax."""
    if text.lstrip()[:1] in ("(", ";"):
        try:
            return read_lists(text, problem, PDDL_READERS[kind])
        except InputError:
            if not re.search(NOTATION, text):
                raise
    from strips.syntax.notation.fragments import read_in_notation

    return read_in_notation(text, problem, kind)


def read_lists(text: str, problem: Problem, read: Callable[[Names, int], list[T]]) -> list[T]:
    """All that `read` makes of the outermost lists of a PDDL text."""
    tree = Tree(Source(text, "<formula>"), Complaints(), Budget())
    names = problem.domain.memo(Declarations).names(tree, problem.memo(_objects))
    found = [each for node in (tree.siblings(0, tree.size) if tree.balanced else []) for each in read(names, node)]
    tree.complaints.settle()
    return found


def _objects(problem: Problem) -> dict[str, tuple[str, ...]]:
    return dict(problem.objects)  # compiled code takes no other mapping


def _read_effects(names: Names, node: int) -> list[Effect]:
    reader = Effects(names, frozenset())
    reader.read(node, (), (), 1)
    return reader.effects


PDDL_READERS: dict[str, Callable[[Names, int], list[Any]]] = {
    "formula": lambda names, node: [read_condition(names, node, 0)],
    "expression": lambda names, node: [read_expression(names, node, 0)],
    "effect": _read_effects,
}
