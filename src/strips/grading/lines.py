"""Takes the number, bullet, Markdown and comment off a line of an answer, and cuts the rest into sentences."""

from __future__ import annotations

import re

from strips.grading.english import ONWARD, cues_of, words_of
from strips.grading.glossary import Glossary
from strips.grading.sentences import (
    BULLET,
    FORMAL,
    MENTION,
    NONE,
    NUMBER,
    PROSE,
    STRAY,
    WORDED,
    Sentence,
    read_sentence,
)
from strips.model.expressions import Number
from strips.model.plan import Step
from strips.syntax.calls import split_call
from strips.syntax.numbers import read_number

LINES_KEPT, LONGEST_KEPT = 4096, 200
PLAIN_MARKS = str.maketrans({"→": " -> ", "⇒": " -> ", "–": " - ", "—": " - ", "\xa0": " ", "‑": "-"})

_marker = re.compile(
    r"""(?x) ([ \t]*+) (?:>[ ]*+)*+ (\#++[ ]*+)? ([-*•+–][ \t]++)? [*_|` ]*+
    (?: (?:step|action)[ _]*+\#?(\d{1,9}) [* ]*+ (?:[-:.)–—]|$|(?=\())
      | [(\[]? (\d{1,9}(?:\.\d{1,30})?) [* ]*+ ([:.)\]|](?!\d)|(?=\()) )? [ ]*+"""
).match
_decoration = re.compile(r"""[*`"“”‘’$\\{}]|(?<!\w)'|'(?!\w)|\[(?! *+-?[\d.]++ *+\])|(?<![\d.] )(?<![\d.])\]""").sub
_asides, _stops = re.compile(r"\([^()]*+\)").sub, re.compile(r"[.!?;](?= )").sub
_sentences = re.compile(r"(?<=[.!?])[ \t]++|(;|#|//)").split
new_tuple = tuple.__new__


def read_line(line: str, glossary: Glossary) -> tuple[Sentence, ...]:
    """Answers to one problem repeat their lines, so the short ones are kept."""
    known: tuple[Sentence, ...] | None = glossary.lines.get(line)
    if known is None:
        known = _read_line(line, glossary)
        if len(line) <= LONGEST_KEPT:
            if len(glossary.lines) >= LINES_KEPT:
                glossary.lines.clear()
            glossary.lines[line] = known
    return known


def _read_line(line: str, glossary: Glossary) -> tuple[Sentence, ...]:
    found = _marker(line)
    assert found is not None
    spaces, hashes, bullet, count, digits, stop = found.groups()
    marker = NUMBER if count or digits else BULLET if bullet else NONE
    number = read_number(count or digits or "0") or 0
    body, place, time = line[found.end() :], (marker, number, len(spaces), False), number if stop == ":" else None
    call = split_call(body) if body.endswith(")") and not hashes else None
    if (
        call and call[0] in glossary.verbs.actions and all(map(glossary.objects.__contains__, call[1]))
    ):  # the usual line
        step = new_tuple(Step, call)
        return (new_tuple(Sentence, (FORMAL, (step if time is None else step.at(time),), 0, True, False, *place)),)
    line = line.strip()
    if not marker and (line.startswith((";", "//", "# ", "~~~")) or (line.startswith("```") and "(" not in line)):
        return (Sentence(PROSE, (), cues_of(words_of(body), True), False, True, *place),)
    titled = bool(hashes) or (line.startswith("**") and line.endswith("**"))
    sentences = _read_body(body if body.isascii() else body.translate(PLAIN_MARKS), glossary, titled, time)
    if not sentences:
        return (Sentence(PROSE, (), 0, False, True, *place),) if marker else ()
    later = NONE, number, len(spaces), True
    return tuple([new_tuple(Sentence, each[:5] + (later if at else place)) for at, each in enumerate(sentences)])


def _read_body(body: str, glossary: Glossary, titled: bool, time: Number | None) -> list[Sentence]:
    """After a step in brackets, words say what it does. A comment gives steps only if it has nothing else."""
    sentences: list[Sentence] = []
    last, comment = None, ""  # the latest sentence with brackets, and the mark that began a comment after it
    if "(" in body:
        body = _asides(lambda aside: _stops(",", aside[0]), body)
    for text in _sentences(_decoration(" ", body.replace("\\_", "_"))):
        if text in (";", "#", "//"):
            comment = text if last and comment in ("", ";") else comment
        elif text and not text.isspace() and comment in ("", ";"):
            for sentence in read_sentence(text.strip(), glossary, titled, time):
                if last and (comment or sentence.kind in (STRAY, WORDED)) and not _adds_to(last, sentence, comment):
                    sentence = Sentence(PROSE, (), sentence.cues)
                    if comment:
                        continue
                last = sentence if sentence.kind in (MENTION, FORMAL) else last
                sentences.append(sentence)
    return sentences


def _adds_to(last: Sentence, sentence: Sentence, comment: str) -> bool:
    if sentence.kind in (MENTION, FORMAL):
        return sentence.bare and (sentence.kind == FORMAL or bool(sentence.cues & ONWARD))
    if sentence.cues & ONWARD and not comment:
        return True
    return sentence.kind == WORDED and sentence.bare and sentence.steps != last.steps
