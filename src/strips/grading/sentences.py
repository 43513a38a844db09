"""What one sentence of an answer gives: steps, or a cue about the steps around it."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from strips.grading.calls import FACT, MADE_UP, STEP, Call, find_calls
from strips.grading.clauses import Clauses
from strips.grading.english import (
    EXPLAINS,
    FILLERS,
    LEAD_INS,
    MODALS,
    ONWARD,
    OPENS,
    RETRACTS,
    SEQUENCE,
    STATE,
    STATIVE,
    TITLE,
    cues_of,
    words_of,
)
from strips.grading.glossary import Glossary
from strips.model.expressions import Number
from strips.model.plan import Step

# How surely a sentence gives steps. A stray looks like one, but names no action; a mention stands within prose.
PROSE, STRAY, MENTION, WORDED, FORMAL = range(5)
NONE, BULLET, NUMBER = range(3)  # what marks a line as an item of a list
LABELS = frozenset(["action", "step", ":", "(", ">", ",", "|"])


class Sentence(NamedTuple):
    kind: int
    steps: tuple[Step, ...] = ()
    cues: int = 0  # of the words before the steps
    bare: bool = False  # it has nothing but steps
    heading: bool = False
    marker: int = NONE
    number: Number = 0
    indent: int = 0
    later: bool = False  # it is not the first of its line


def read_sentence(text: str, glossary: Glossary, titled: bool, time: Number | None) -> list[Sentence]:
    """Steps in brackets count before any in words. What follows them may be a second result."""
    if "(" in text:
        calls = find_calls(text, glossary)
        for first, call in enumerate(calls):
            if call.kind == STEP or (call.kind == MADE_UP and not first and _may_start(text, call, glossary)):
                if found := _read_chain(text, calls[first:], glossary, time):
                    return found
                break
        if len(calls) == 1 and calls[0].kind == FACT and (calls[0].start, calls[0].stop) == (0, len(text)):
            return [Sentence(STRAY, (calls[0].step,), STATE, True)]
    return [_read_words(text, glossary, titled or text[-1] == ":")]


def _read_words(text: str, glossary: Glossary, heading: bool) -> Sentence:
    words = words_of(text)
    if text[-1] == "?" or not words:
        return Sentence(PROSE, (), cues_of(words, heading), False, heading)
    label = words.index(":") + 1 if ":" in words[:-1] else 0
    for start in (label, 0) if label else (0,):
        clauses = Clauses(words[start:], glossary)
        steps = tuple(clauses.steps())
        if steps and any(_is_plain(step, glossary) for step in steps):
            cues = cues_of(words[:start], True) if start else cues_of(words[:2], False) & (ONWARD | OPENS)
            if not cues & (STATE | EXPLAINS):
                return Sentence(WORDED if MODALS.isdisjoint(words[:4]) else MENTION, steps, cues, clauses.bare, heading)
    if steps and text == words[0]:  # as "wait" is, with no mark after it
        return Sentence(STRAY, steps, 0, True, heading)
    cues = cues_of(words, heading)
    if steps and not label and not cues & ~(ONWARD | OPENS) and text[-1] != "!":
        return Sentence(STRAY, steps, cues, clauses.bare and len(words) <= len(steps[0].args) + 2, heading)
    inside = words[1:-1]
    if text[0] + text[-1] == "()" and inside and all(word[0].isalpha() for word in inside):
        if FILLERS.isdisjoint(inside) and STATIVE.isdisjoint(inside):
            return Sentence(STRAY, (Step(inside[0], tuple(inside[1:])),))
    return Sentence(PROSE, (), cues, False, heading)


def _read_chain(text: str, calls: list[Call], glossary: Glossary, time: Number | None) -> list[Sentence]:
    """The first call, and those that follow it in a row or after such a word as "then"."""
    chain, bare, before = calls[:1], True, words_of(text[: calls[0].start])
    for previous, call in pairwise(calls):
        between = words_of(text[previous.stop : call.start])
        joined = all(word in LEAD_INS or word in LABELS or word in ")&" or word.isdigit() for word in between)
        if not joined and cues_of(between, True) & TITLE:  # another plan starts here
            chain, bare, before = [call], True, between
        elif joined or not SEQUENCE.isdisjoint(between) or between[-1] == "and" or between[-2:] == ["followed", "by"]:
            if not (call is calls[-1] and len(chain) == 1 and _is_adverb(text, previous, call)):
                chain.append(call)
                bare = bare and joined
    while chain and chain[-1].kind == FACT:  # what a step brings about
        chain.pop()
    if not chain:
        return []
    after = words_of(text[chain[-1].stop :])
    ends = not any(word[0].isalpha() for word in after)
    cues = cues_of(before, True)
    leads = all(word in LABELS or (ends and word in LEAD_INS) or word.isdigit() for word in before)
    formal = (leads and STATIVE.isdisjoint(after[:1])) or (cues & TITLE and before[-1:] == [":"])
    steps = tuple([call.step if time is None else call.step.at(time, call.duration) for call in chain])
    found = [Sentence(FORMAL if formal else MENTION, steps, cues, bare and ends)]
    if not SEQUENCE.isdisjoint(after[:2]) and (more := Clauses(after, glossary).steps()):
        found.append(Sentence(WORDED, tuple(more), ONWARD))
    elif not ends and (later := cues_of(after, False)) & RETRACTS:
        found.append(Sentence(PROSE, (), later & ~TITLE))
    return found


def _is_adverb(text: str, previous: Call, call: Call) -> bool:
    """As the last word of "(walk a b) (slowly)" is."""
    return text[previous.stop : call.start] == " " and call.kind == MADE_UP and call.step.action.endswith(("ly", "ed"))


def _may_start(text: str, call: Call, glossary: Glossary) -> bool:
    """Whether brackets with an unknown name hold a step, and not an aside."""
    before = words_of(text[: call.start])
    if all(word in LEAD_INS or word.isdigit() for word in before) or any(map(glossary.object, call.step.args)):
        return True
    cues = cues_of(before, True)
    return bool(cues & TITLE) or (before[-1] == ":" and not cues & (STATE | EXPLAINS))


def _is_plain(step: Step, glossary: Glossary) -> bool:
    """Whether it is beyond doubt a step of a known action, be it a wrong one."""
    actions = glossary.verbs.actions.get(step.action)
    return bool(actions and (any(arg in glossary.objects for arg in step.args) or not actions[0].parameters))
