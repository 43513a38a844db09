"""Plan files, as planners, VAL and people write them.

A step is `(move a b)`, `Move(A, B)` or `move a b`. Around steps may stand comments, step numbers, bullets, durations,
commas and Markdown's code marks. Anything else is an error: a line that is skipped could change the verdict.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from strips.errors import InputError
from strips.limits.budget import Budget
from strips.model.features import actions_by_name, is_durative
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.syntax.calls import split_call
from strips.syntax.complaints import Complaints
from strips.syntax.consoles import plan_span
from strips.syntax.source import UNDECODABLE, Source, unexpected

PIECE = r"""(?xim)
    \s+ | (?P<comment> ;.* ) | (?:\#|//).*
  | ```[\w-]*[ \t]*$ | plan: | \[plan(?:[ ]end)?\]              # what a language model puts around a plan
  | \[[ \t]* (?P<duration> -?[\d.]+(?:e[-+]?\d+)? ) [ \t]*\] | \([\d.]+\)   # a step's duration or cost
  | [`*•→,."'\[\]] | -> | [-–—](?=\s)                           # bullets and separators
  | (?P<call> \( [^();]* \) | (?!\d+[.:)]) [^\s():;,`"\[\]]++ (?:[ \t]++(?=\([ \t]*['")]))? \( [^();]* \) )
  | (?:step[ \t]*)? (?: (?P<time> \d+(?:\.\d+)?(?:e[-+]?\d+)? ) [ \t]*: | \d+(?:[.)](?!\d)|(?=[ \t])) )
  | (?P<words> (?<=')\w[\w \t-]*+(?=') | \w[^\n():;,`*"\[\]\#/]*+ ) (?!:|\((?![\d.]+\)))
"""
QUOTED = r"""(?<=[(,\s])(['"])([^\s(),'"]+)\1(?=[),\s])"""
new_step: Callable[[Any], Step] = partial(tuple.__new__, Step)  # several times faster than its own constructor


def read_plan(source: Source, budget: Budget, problem: Problem | None = None) -> tuple[Step, ...]:
    """The problem tells a step in a comment from a remark, and whether time stamps are times or only an order."""
    return _read_plain(source, budget) or PlanReader(source, budget, problem).read(*plan_span(source))


def _read_plain(source: Source, budget: Budget) -> tuple[Step, ...] | None:
    """The usual form, one bracketed step or a comment on each line, which needs no regular expression."""
    text = source.text
    budget.limits.keep(text.count("\n"))
    lines = [line for line in text.split("\n") if line and line[0] != ";"]
    if "'" in text or len(lines) != text.count("\n(") + text.startswith("("):
        return None
    budget.spend(500 * len(lines))
    calls = list(map(split_call, budget.limits.watch(lines)))
    return tuple(map(new_step, calls)) if all(calls) else None


class PlanReader:
    def __init__(self, source: Source, budget: Budget, problem: Problem | None) -> None:
        self.source = source
        self.budget = budget
        self.problem = problem
        self.complaints = Complaints()
        self.steps: list[Step] = []
        self.last: re.Match[str] | None = None  # the latest step, while its line lasts
        self.latest_number = 0.0
        self.stamps = None
        if problem is not None and is_durative(problem):
            from strips.syntax.stamps import Stamps

            self.stamps = Stamps(problem.domain, self._error)

    def read(self, at: int, stop: int) -> tuple[Step, ...]:
        text, match = self.source.text, re.compile(PIECE).match
        self.budget.limits.keep(max(0, text.count("(") - text.count("\n")))
        while at < stop:
            self.budget.spend(1000)
            piece = match(text, at, stop)
            at = piece.end() if piece and self._take(piece) else self._complain(at)
        if self.stamps is not None:
            self.steps = self.stamps.timed(self.steps)
        self.complaints.settle()
        return tuple(self.steps)

    def _take(self, piece: re.Match[str]) -> bool:
        """False if it looks like a step and is none."""
        kind = piece.lastgroup
        if kind in ("call", "words"):
            call = split_call(_unquoted(piece[0]) if kind == "call" else piece[0])
            if call is None or (kind == "words" and self._is_prose(piece[0])):
                return False
            self.steps.append(new_step(call))
            self.last = piece
        elif kind == "time" and (self.stamps is None or piece[0][0] in "sS"):
            if float(piece["time"]) < self.latest_number:  # VAL would sort the steps, and a person would not
                self._error("this step's number is lower than the one before it; put the steps in order", piece)
            self.latest_number = float(piece["time"])
        elif kind == "comment":
            if self.last and any(map(self._is_steps, piece[0].split(";"))):
                advice = "put each step on its own line, or start a comment with '#'"
                self._error(f"';' starts a comment, but steps follow it; {advice}", piece)
        elif "\n" in piece[0]:
            self.last = None
        if self.stamps is not None:
            self.stamps.note(piece)
        return True

    def _is_prose(self, words: str) -> bool:
        """Several words that end as a sentence does, or that remark on a bracketed step in its line."""
        remark = self.last is not None and self.last.lastgroup == "call"
        return len(words.split()) > 1 and (remark or words.rstrip().endswith((".", "!", "?")))

    def _is_steps(self, comment: str) -> bool:
        """Whether it is nothing but steps, of which one is known. Bare words must name objects too."""
        if self.problem is None:
            return False
        try:
            steps = PlanReader(Source(comment), self.budget, None).read(0, len(comment))
        except InputError:
            return False
        actions, objects = self.problem.domain.memo(actions_by_name), self.problem.objects
        if "(" in comment:
            return any(step.action in actions for step in steps)
        plausible = [(name, len(args)) for name, args in steps if all(arg in objects for arg in args)]
        return any(len(action.parameters) == arity for name, arity in plausible for action in actions.get(name, ()))

    def _error(self, message: str, piece: re.Match[str]) -> None:
        self.complaints.error(self.source.diagnostic(message, piece.start(), len(piece[0].rstrip())))

    def _complain(self, at: int) -> int:
        """Report the rest of a line, and return where it ends."""
        text = self.source.text
        stop = text.find("\n", at)
        rest = text[at:stop] if stop >= 0 else text[at:]
        if UNDECODABLE in rest:
            message = unexpected(UNDECODABLE)
        elif rest.lower().startswith("(define"):
            message = "expected a plan, but this is a PDDL domain or problem; the plan file comes last"
        elif rest.count("(") > rest.count(")"):
            message = "missing ')' at the end of this step"
        else:
            message = "expected a step such as (move a b) or Move(A, B); a comment starts with ';'"
        self.complaints.error(self.source.diagnostic(message, at, len(rest.rstrip())))
        return len(text) if "PDDL" in message else at + len(rest)


def _unquoted(call: str) -> str:
    """A step as Python prints it, `move ('a', 'b')` or `('move', 'a', 'b')`, in the usual form."""
    name, _, rest = call.partition("(")
    return name.rstrip() + re.sub(QUOTED, r"\2", f"({rest}") if "'" in call or '"' in call or name else call
