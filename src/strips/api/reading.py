"""Problems from files and from text."""

from __future__ import annotations

import re

from strips.errors import Diagnostic, InputError
from strips.limits import Cancel, FailedAllocationAsLimit, Limits
from strips.limits.budget import Budget
from strips.model.problem import Domain, Problem
from strips.syntax.complaints import Complaints
from strips.syntax.pddl.domain import read_domain
from strips.syntax.pddl.problem import read_problem
from strips.syntax.pddl.tree import Tree
from strips.syntax.source import Path, Source, read_source

PDDL_START = r"(?i)(?:\s|;.*)*+\(\s*define\b"


def load(
    first: Path | Domain,
    problem: Path | None = None,
    /,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Problem:
    """Read a PDDL domain file (or take a `Domain`) and a problem file, or one file that has the whole problem.

    That is textbook notation, a PDDL domain and problem together, or a PDDL problem with its domain beside it.
    """
    budget = Budget(Limits(time_limit, memory_limit, cancel))
    domain = first if isinstance(first, Domain) else read_source(first, budget)
    return read_sources(budget, domain, None if problem is None else read_source(problem, budget))


def parse(
    first: str | Domain,
    problem: str | None = None,
    /,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Problem:
    """As `load`, from text."""
    budget = Budget(Limits(time_limit, memory_limit, cancel))
    domain = first if isinstance(first, Domain) else _text(first, "<input>" if problem is None else "<domain>")
    return read_sources(budget, domain, None if problem is None else _text(problem, "<problem>"))


def load_domain(
    path: Path, *, time_limit: float | None = None, memory_limit: float | None = None, cancel: Cancel | None = None
) -> Domain:
    """Read a PDDL domain once, to pass to `load` or `parse` with each of its problems."""
    budget = Budget(Limits(time_limit, memory_limit, cancel))
    return read_lone_domain(budget, read_source(path, budget))[0]


def parse_domain(
    text: str, *, time_limit: float | None = None, memory_limit: float | None = None, cancel: Cancel | None = None
) -> Domain:
    """As `load_domain`, from text."""
    return read_lone_domain(Budget(Limits(time_limit, memory_limit, cancel)), _text(text, "<domain>"))[0]


def read_lone_domain(budget: Budget, source: Source) -> tuple[Domain, tuple[Diagnostic, ...]]:
    """A domain, and the warnings about it."""
    complaints = Complaints()
    with FailedAllocationAsLimit():
        domain = read_domain(Tree(_definition(source, "domain"), complaints, budget))
    warnings = complaints.settle()
    assert domain is not None
    return domain, warnings + getattr(domain, "warnings", ())  # of what it leaves to its problems


def is_pddl(source: Source) -> bool:
    return bool(re.match(PDDL_START, source.text) or (_is_fenced(source) and _kinds(source)))


def holds_problem(source: Source) -> bool:
    """Whether a file that is given alone has a problem, and not just a domain."""
    return not is_pddl(source) or "problem" in _kinds(source)


def _kinds(source: Source) -> list[str]:
    from strips.syntax.pddl.finding import definitions

    return [kind for kind, _, _ in definitions(source)]


def _is_fenced(source: Source) -> bool:
    text = source.text  # in which one character is found far faster than three
    return ("`" in text and "```" in text) or ("~" in text and "~~~" in text)


def _definition(source: Source, kind: str, shared: bool = False) -> Source:
    """What to read of a file, which is all of it unless it is Markdown or `shared` by the domain and the problem."""
    if not shared and not _is_fenced(source):
        return source
    from strips.syntax.pddl.finding import definition

    return definition(source, kind)


def _text(text: str, name: str) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}; strips.load reads files")
    if len(text) < 256 and text.endswith((".pddl", ".strips")) and "\n" not in text:
        raise InputError([Diagnostic(f"{text!r} looks like a file's name; strips.load reads files", name)])
    return Source(text, name)


def read_sources(budget: Budget, first: Source | Domain, second: Source | None) -> Problem:
    """`load` or `parse`, once the text is at hand."""
    with FailedAllocationAsLimit():
        if second is None:
            if isinstance(first, Domain):
                raise TypeError("a Domain needs a problem after it")
            if not is_pddl(first):
                from strips.syntax.notation.reading import read_notation

                return read_notation(first.text, first.file, budget)
            first, second = _domain_of(first, budget), first
        complaints = Complaints()
        shared = isinstance(first, Source) and first.text == second.text
        if isinstance(first, Source):
            domain = read_domain(Tree(_definition(first, "domain", shared), complaints, budget))
        else:
            domain = first
        problem = read_problem(Tree(_definition(second, "problem", shared), complaints, budget), domain)
    complaints.settle()
    assert problem is not None
    return problem


def _domain_of(source: Source, budget: Budget) -> Source:
    """Where the domain is for a PDDL file that is given alone."""
    from strips.syntax.pddl.finding import domain_beside

    kinds = _kinds(source)
    if "problem" not in kinds:
        message = "this is only a domain; PDDL takes two files: the domain, then the problem"
        raise InputError([Diagnostic(message, source.file)])
    return source if "domain" in kinds else domain_beside(source, budget)
