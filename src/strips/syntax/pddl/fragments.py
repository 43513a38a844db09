"""Conditions, expressions and effects that come as strings of their own, over the names of a problem."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from strips.limits.budget import Budget
from strips.model.problem import Problem
from strips.syntax.complaints import Complaints
from strips.syntax.pddl.names import Names
from strips.syntax.pddl.problem import Declarations
from strips.syntax.pddl.tree import Tree
from strips.syntax.source import Source

T = TypeVar("T")


def read_fragments(text: str, problem: Problem, read: Callable[[Names, int], T]) -> list[T]:
    """What `read` makes of each outermost list."""
    tree = Tree(Source(text, "<formula>"), Complaints(), Budget())
    names = problem.domain.memo(Declarations).names(tree, problem.memo(_objects))
    found = [read(names, node) for node in (tree.siblings(0, tree.size) if tree.balanced else [])]
    tree.complaints.settle()
    return found


def _objects(problem: Problem) -> dict[str, tuple[str, ...]]:
    return dict(problem.objects)  # compiled code takes no other mapping
