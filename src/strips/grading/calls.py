"""Steps in brackets within a sentence: `(walk a b)`, `Walk(A, B)`, `walk(to=b, from=a)`."""

from __future__ import annotations

import re
from typing import NamedTuple

from strips.grading.english import FILLERS, OPENERS, STATIVE
from strips.grading.glossary import Glossary
from strips.model.expressions import Number
from strips.model.plan import Step
from strips.syntax.numbers import read_number

STEP, MADE_UP, FACT = range(3)

_find_calls = re.compile(r"(?:(?<![\w@-])([\w@-]++)( ?))?\(([^()]*+)\)(?: *+\[ *+(-?[\d.]++) *+\])?").finditer
_split = re.compile(r"[^\s,]+").findall
_named = re.compile(r"(?<![\w?-])([\w?-]++) *+[=:] *+([^\s,]+)").findall


class Call(NamedTuple):
    kind: int
    step: Step
    duration: Number | None
    start: int  # in the sentence
    stop: int


def find_calls(sentence: str, glossary: Glossary) -> list[Call]:
    """Brackets that hold a remark are left out."""
    calls = []
    for found in _find_calls(sentence):
        before, space, inside, duration = found.groups()
        words = _split(inside.removeprefix(":action "))
        leads = not sentence[: found.start(3) - 1].strip() if found.start(3) < 10 else False
        start = found.start(3) - 1
        if before and not (words and glossary.action(words[0]) and not glossary.object(words[0]) and space):
            if not space or (glossary.action(before) and all(glossary.object(word) for word in words)):
                if named := _named(inside):
                    whole = len(named) == inside.count(",") + 1
                    words = glossary.in_order(glossary.action(before) or before, dict(named)) if whole else words
                words, start = [before, *words], found.start()
        if words and (read := _read(words, glossary, leads)) is not None:
            calls.append(Call(*read, read_number(duration) if duration else None, start, found.end()))
    return calls


def _read(words: list[str], glossary: Glossary, leads: bool) -> tuple[int, Step] | None:
    """Brackets that lead a sentence may hold small words too, as `(walk from a to b)` does."""
    name = glossary.action(words[0])
    if len(words) > 1 and not glossary.object(words[1]) and (joined := glossary.action(words[0] + words[1])):
        name, words = joined, words[1:]
    args = [glossary.object(word) or word for word in words[1:]]
    others = [word for word in args if word not in glossary.objects]
    if not STATIVE.isdisjoint(others) or not (leads or FILLERS.isdisjoint(others)):
        return None
    if name is not None:
        return STEP, Step(name, tuple([word for word in args if word in glossary.objects or word not in FILLERS]))
    step = Step(words[0], tuple(args))
    if step.action in glossary.verbs.facts:
        return FACT, step
    if not step.action[0].isalpha() or step.action[-1] in ".:" or glossary.object(step.action):
        return None
    if step.action in FILLERS or (step.action in OPENERS and (others or not (leads or args))):
        return None
    return MADE_UP, step
