# cython: wraparound=True
"""Groups an answer's sentences into drafts, each of them one plan, and says which is the answer.

A draft ends where numbering starts again, where words such as "instead" or "final plan" stand between steps, or where
its first step is said again after a pause. The last draft counts, unless it only explains an earlier one.
"""

from __future__ import annotations

from collections.abc import Sequence

from strips.grading.english import BREAKS, EXPLAINS, ONWARD, OPENS, RETRACTS, STATE, TITLE
from strips.grading.glossary import Glossary
from strips.grading.items import Draft, Item
from strips.grading.lines import read_line
from strips.grading.sentences import FORMAL, MENTION, NUMBER, PROSE, STRAY, WORDED, Sentence
from strips.limits.budget import Budget
from strips.model.features import is_durative
from strips.model.plan import Step

CHARACTER_WORK = 300
RETOLD_SHARE = 50  # a retelling has at least one step in so many
PAUSE = 1 << 10  # beside the cues: there was prose since the latest step


class Drafts:
    def __init__(self, glossary: Glossary, budget: Budget) -> None:
        self.budget = budget
        self.glossary = glossary
        self.draft = Draft(0)
        self.answer: tuple[Step, ...] = ()
        self.sureness = -1  # the kind of the answer's sentences
        self.tagged = False  # whether the answer stood in tags, which are now closed
        self.cues = 0  # of the prose since the latest step
        self.blank = False  # whether the latest line was
        self.strays: list[Sentence] = []  # that wait to see whether steps follow

    def read(self, text: str) -> None:
        for line in text.split("\n"):
            self.budget.spend(CHARACTER_WORK * (len(line) + 1))
            sentences = read_line(line, self.glossary)
            for sentence in sentences:
                self._take(sentence)
                self.blank = False
            if not sentences:
                self.blank = True

    def read_tagged(self, text: str, closed: bool) -> None:
        """What stands in tags replaces all before it, even if it has no steps."""
        self.finish()
        earlier = self.answer, self.sureness, self.tagged
        self.answer, self.sureness, self.tagged, self.cues = (), -1, False, TITLE
        self.read(text)
        self.finish()
        if closed:
            self.tagged = True
        elif not self.answer:  # the tag was only spoken of
            self.answer, self.sureness, self.tagged = earlier
        self.cues = 0

    def finish(self) -> None:
        draft, self.draft = self.draft, Draft(self.cues)
        steps, kind = draft.steps(self.glossary) if draft.items else ((), PROSE)
        if steps and self._replaces(draft.cues, kind) and not (self.answer and self._retells(draft, steps, kind)):
            self.answer, self.sureness, self.tagged = steps, kind, False

    def _replaces(self, cues: int, kind: int) -> bool:
        if self.tagged:
            return bool(cues & RETRACTS and not cues & EXPLAINS and (kind > MENTION or cues & TITLE))
        if self.sureness <= STRAY:
            return kind >= self.sureness
        return not cues & EXPLAINS and (kind >= self.sureness or bool(cues & TITLE))

    def _retells(self, draft: Draft, steps: tuple[Step, ...], kind: int) -> bool:
        """Whether it goes over some steps of the answer again, with remarks or more loosely."""
        if draft.cues & RETRACTS or kind > self.sureness or all(item.head.bare for item in draft.items):
            return False
        earlier = self.answer[: RETOLD_SHARE * len(steps)]  # or else many short drafts would take quadratic time
        if kind < self.sureness:
            return _is_subsequence([step.action for step in steps], [step.action for step in earlier])
        return not draft.cues & TITLE and _is_subsequence(steps, earlier)

    def _take(self, sentence: Sentence) -> None:
        draft = self.draft
        if draft.items and draft.items[-1].adopts(sentence, self.blank, self.cues & BREAKS):
            return
        kind, cues = sentence.kind, sentence.cues
        if kind == PROSE and (not sentence.marker or cues & (TITLE | EXPLAINS)):
            self._note(cues)
        elif kind == STRAY and not sentence.marker:
            self._take_stray(sentence)
        elif kind == MENTION and self._is_aside(sentence):
            self._note(cues & ~(TITLE | ONWARD))
        else:
            if cues & (BREAKS | OPENS):
                self._note(cues)
            if not draft.items or self._ends_draft(sentence):
                self.finish()
            elif sentence.marker == NUMBER and self.cues & RETRACTS:
                draft.retract(sentence.number)
            for stray in self.strays:
                self.draft.add(Item(stray))
            self.draft.add(Item(sentence))
            self.cues, self.strays = 0, []

    def _note(self, cues: int) -> None:
        """A title ends an explanation, and the other way round."""
        if cues & (TITLE | RETRACTS):
            self.cues &= ~(EXPLAINS | STATE | ONWARD)
        if cues & EXPLAINS:
            self.cues &= ~(TITLE | RETRACTS)
            cues &= ~EXPLAINS if cues & TITLE else ~RETRACTS
        if cues & BREAKS:
            self.strays = []
        self.cues |= cues | PAUSE

    def _take_stray(self, sentence: Sentence) -> None:
        is_fact = sentence.cues & STATE
        if sentence.heading or (is_fact and self.cues & STATE):
            self._note(sentence.cues & ONWARD)
        elif self.draft.items and not self.cues and (not self.blank or sentence.cues & ONWARD):
            self.draft.add(Item(sentence))
        else:
            self.strays.append(sentence)

    def _is_aside(self, sentence: Sentence) -> bool:
        """Whether steps that are named within prose are no part of the list that is being read."""
        draft, cues = self.draft, sentence.cues
        if draft.kind <= MENTION or cues & TITLE or (cues & ONWARD and not self.cues):
            return False
        if draft.kind == WORDED and not (self.cues or self.blank or cues & (STATE | EXPLAINS)):
            return False
        return bool(cues & (STATE | EXPLAINS)) or not sentence.marker or sentence.marker != draft.items[-1].head.marker

    def _is_timed(self, sentence: Sentence) -> bool:
        """Whether its number is a time. Times may come in any order, as when they are listed robot by robot."""
        if not sentence.steps or sentence.steps[0].start is None:
            return False
        return sentence.number < 1 or (not self.blank and is_durative(self.glossary.problem))

    def _ends_draft(self, sentence: Sentence) -> bool:
        draft, cues = self.draft, self.cues
        if sentence.marker == NUMBER:
            if draft.numbers is None:
                return not cues & ONWARD and (sentence.number <= 1 or bool(cues & BREAKS))
            first, last = draft.numbers
            if sentence.number > first:
                return bool(sentence.cues & TITLE and sentence.cues & RETRACTS)
            restarts = last > first and not self._is_timed(sentence)
            return bool(cues & BREAKS or ((restarts or cues & PAUSE) and not cues & ONWARD))
        if cues & (BREAKS | OPENS):
            return True
        if (cues | sentence.cues) & ONWARD or not sentence.steps:
            return False
        head = draft.items[-1].head
        if draft.kind in (STRAY, WORDED) and sentence.kind == FORMAL and (cues or self.blank):
            return bool(head.marker) or not head.bare  # the words were an outline
        if draft.kind == MENTION < sentence.kind and (
            cues or self.blank or (sentence.kind == FORMAL and not head.bare)
        ):
            return not head.cues & (OPENS | ONWARD) or sentence.steps[0] == draft.first_step
        if not (cues or self.blank) or sentence.steps[0] != draft.first_step:
            return False
        restyled = (sentence.kind, sentence.marker, sentence.bare) != draft.style
        return (len(draft.items) > 1 or restyled) and bool(cues or (self.blank and restyled))


def _is_subsequence(part: Sequence[object], whole: Sequence[object]) -> bool:
    rest = iter(whole)
    return all(each in rest for each in part)
