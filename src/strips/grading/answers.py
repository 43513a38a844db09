"""The steps that an answer gives, once its reasoning is set aside and its tags are heeded."""

from __future__ import annotations

import re

from strips.grading.drafts import Drafts
from strips.grading.glossary import Glossary
from strips.grading.structures import as_lines
from strips.limits.budget import Budget
from strips.model.features import is_durative
from strips.model.plan import Step
from strips.syntax.source import fold

_reasoning_tags = re.compile(r"<(/?)(?:think|thinking|thoughts?|reasoning|scratchpad|analysis|explanation)>").finditer
_answer_tags = re.compile(
    r"""(?x) <(?P<slash>/?) (?:[a-z]{1,9}[_ -])? (?:answer|plan|solution|output|actions) >
    | \[ (?P<before>/|end[_ ](?:of[_ ])?)? (?:[a-z]{1,9}[_ ])? (?:plan|answer|solution) (?P<after>[_ ]end)? \]
    | (?P<boxed> \\boxed\{ )"""
).finditer
_markup = re.compile(r"</?(?:step|action|li|br|p|ol|ul|item)(?: [^<>\n]{0,80})?/?>|\\\\|\\item\b").sub
_latex = re.compile(r"\\(?:(?:begin|end)\{[a-z*]{1,20}\}(?:\{[lcr]\})?|[a-z]++)|&").sub
_wrapped_calls = re.compile(r"\([^()\n]{0,100}+\n [^()]{0,200}+\)").sub
_braces = re.compile(r"[{}]").finditer
NEXT_EXAMPLE = "[statement]"  # a model that was shown examples may go on to make up another


def read_answer(answer: str, glossary: Glossary, budget: Budget) -> tuple[Step, ...]:
    text = fold(answer.removeprefix("\ufeff"))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "<" in text:
        text = _without_reasoning(text)
    if "[" in text or "{" in text:
        text = as_lines(text, glossary)
    if "\n " in text:
        text = _wrapped_calls(lambda call: " ".join(call[0].split()), text)
    drafts = Drafts(glossary, budget)
    if "<" in text or "[" in text or "\\" in text:
        _read_parts(text, drafts)
    else:
        drafts.read(text)
    drafts.finish()
    steps = drafts.answer
    if is_durative(glossary.problem) and _has_times(steps, glossary):
        return _timed(steps, glossary)
    return tuple([step if type(step) is Step else Step(*step) for step in steps])


def _without_reasoning(text: str) -> str:
    """A prompt may have opened the reasoning, and an answer that was cut short never closes it."""
    kept: list[str] = []
    start: int | None = 0
    for tag in _reasoning_tags(text):
        if tag[1]:
            kept, start = kept if start is None else [], tag.end()
        elif start is not None:
            kept.append(text[start : tag.start()])
            start = None
    return "\n".join(kept if start is None else [*kept, text[start:]])


def _read_parts(text: str, drafts: Drafts) -> None:
    at, inside = 0, False
    for tag in _answer_tags(text):
        if tag.start() < at:
            continue
        part, closes = text[at : tag.start()], bool(tag["slash"] or tag["before"] or tag["after"])
        if drafts.tagged and not inside and NEXT_EXAMPLE in part:
            return
        if inside or (closes and not drafts.tagged):
            drafts.read_tagged(_plain(part), closes)
        else:
            drafts.read(_plain(part))
        at, inside = tag.end(), not closes
        if tag["boxed"]:
            stop = _closing_brace(text, at)
            drafts.read_tagged(_plain(text[at:stop]), False)
            at, inside = stop, False
    if inside:
        drafts.read_tagged(_plain(text[at:]), False)
    else:
        drafts.read(_plain(text[at:]))


def _plain(text: str) -> str:
    text = _markup("\n", text) if "<" in text or "\\" in text else text
    return _latex(" ", text.replace("\\n(", "\n(")) if "\\" in text else text


def _closing_brace(text: str, at: int) -> int:
    depth = 1
    for brace in _braces(text, at):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)


def _has_times(steps: tuple[Step, ...], glossary: Glossary) -> bool:
    """Numbers before durative steps that have no durations only count them."""
    if any(step.duration is not None for step in steps):
        return True
    return all(step.start is not None and not _is_durative(step, glossary) for step in steps)


def _is_durative(step: Step, glossary: Glossary) -> bool:
    return any(action.timing is not None for action in glossary.verbs.actions.get(step.action, ()))


def _timed(steps: tuple[Step, ...], glossary: Glossary) -> tuple[Step, ...]:
    """A step without a time starts with the one before it. Planners write a duration after a plain step too."""
    timed: list[Step] = []
    for step in steps:
        start = step.start if step.start is not None else (timed and timed[-1].start) or 0
        timed.append(step.at(start, step.duration if _is_durative(step, glossary) else None))
    return tuple(timed)
