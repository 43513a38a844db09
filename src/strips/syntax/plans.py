"""Plan files, as planners, VAL and language models write them.

A step is `(move a b)`, `Move(A, B)` or `move a b`. Around steps may stand comments, step numbers, bullets, durations,
commas and Markdown's code marks. Anything else is an error: a line that is skipped could change the verdict.
"""

from __future__ import annotations

import re

from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.syntax.calls import split_call
from strips.syntax.complaints import Complaints
from strips.syntax.source import UNDECODABLE, Source, unexpected

STEP_BYTES = 300
PIECE = r"""(?xim)
    \s+ | (?:;|\#|//).*                                         # comments
  | ```[\w-]*[ \t]*$ | plan: | \[plan(?:[ ]end)?\]              # what a language model puts around a plan
  | \[[\d.]+\] | \([\d.]+\)                                     # a step's duration or cost
  | [`*•→,."\[\]] | -> | [-–—](?=\s)                            # bullets and separators
  | (?P<call> \( [^();]* \) | (?!\d+[.:)]) [^\s():;,`"\[\]]+ \( [^();]* \) )
  | (?:step[ \t]*)? (?: (?P<time> \d+(?:\.\d+)? ) [ \t]*: | \d+(?:[.)](?!\d)|(?=[ \t])) )
  | (?P<words> \w[^\n():;,`*"\[\]\#/]*+ ) (?!:|\((?![\d.]+\)))
"""
new_tuple = tuple.__new__


def read_plan(source: Source, budget: Budget) -> tuple[Step, ...]:
    return _read_plain(source, budget) or _read_decorated(source, budget)


def _read_plain(source: Source, budget: Budget) -> tuple[Step, ...] | None:
    """The usual form, one bracketed step or a comment on each line, which needs no regular expression."""
    steps: list[Step] = []
    budget.limits.charge(source.text.count("\n") * STEP_BYTES)
    for line in source.text.split("\n"):
        budget.spend(500)
        if line and line[0] != ";":
            call = split_call(line) if line[0] == "(" else None
            if call is None:
                return None
            steps.append(new_tuple(Step, call))
    return tuple(steps)


def _read_decorated(source: Source, budget: Budget) -> tuple[Step, ...]:
    text, match, complaints = source.text, re.compile(PIECE).match, Complaints()
    budget.limits.charge(max(0, text.count("(") - text.count("\n")) * STEP_BYTES)
    steps: list[Step] = []
    at, latest, call_end = 0, 0.0, -1
    while at < len(text):
        budget.spend(1000)
        piece = match(text, at)
        kind = piece and piece.lastgroup
        call = split_call(piece[0]) if piece and kind in ("call", "words") else None
        if piece and kind == "words" and _is_prose(text, piece, call_end):
            call = None
        if piece is None or (call is None and kind in ("call", "words")):
            at = _complain(source, at, complaints)
            continue
        if call:
            steps.append(new_tuple(Step, call))
            call_end = piece.end() if kind == "call" else -1
        elif kind == "time":
            if float(piece["time"]) < latest:  # VAL would sort the steps, and a person would not
                message = "this step's number is lower than the one before it; put the steps in order"
                complaints.error(source.diagnostic(message, at, len(piece[0])))
            latest = float(piece["time"])
        at = piece.end()
    complaints.settle()
    return tuple(steps)


def _is_prose(text: str, words: re.Match[str], call_end: int) -> bool:
    """Several words that end as a sentence does, or that remark on a bracketed step in its line."""
    remark = call_end >= 0 and text.find("\n", call_end, words.start()) < 0
    return len(words[0].split()) > 1 and (remark or words[0].rstrip().endswith((".", "!", "?")))


def _complain(source: Source, at: int, complaints: Complaints) -> int:
    """Report the rest of a line, and return where it ends."""
    stop = source.text.find("\n", at)
    rest = source.text[at:stop] if stop >= 0 else source.text[at:]
    if UNDECODABLE in rest:
        message = unexpected(UNDECODABLE)
    elif rest.lower().startswith("(define"):
        message = "expected a plan, but this is a PDDL domain or problem; the plan file comes last"
    elif rest.count("(") > rest.count(")"):
        message = "missing ')' at the end of this step"
    else:
        message = "expected a step such as (move a b) or Move(A, B); a comment starts with ';'"
    complaints.error(source.diagnostic(message, at, len(rest.rstrip())))
    return len(source.text) if "PDDL" in message else at + len(rest)
