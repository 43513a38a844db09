"""A problem as text, however it was made."""

from strips.model.problem import Problem
from strips.syntax import writing
from strips.syntax.python.checking import checked


def to_pddl(problem: Problem) -> tuple[str, str]:
    """The texts of a domain file and a problem file, in ASCII. Their opening comments list the names that changed."""
    return writing.to_pddl(checked(problem))


def to_notation(problem: Problem) -> str:
    """The text of a `.strips` file. An `UnsupportedError` names each construct that the notation lacks."""
    return writing.to_notation(checked(problem))
