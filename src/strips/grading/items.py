# cython: wraparound=True
"""One draft of a plan, as a list whose items may have remarks or further steps under them."""

from __future__ import annotations

from strips.grading.english import ONWARD, OPENS, STATE
from strips.grading.glossary import Glossary
from strips.grading.sentences import BULLET, FORMAL, MENTION, NUMBER, PROSE, STRAY, WORDED, Sentence
from strips.model.expressions import Number
from strips.model.plan import Step


class Item:
    def __init__(self, head: Sentence) -> None:
        self.head = head
        self.kind = head.kind
        self.steps = list(head.steps)
        self.may_head = True  # whether a step at the margin may stand under it
        self.below: Sentence | None = None  # the latest sentence under the head that gave steps in its place

    def adopts(self, sentence: Sentence, after_blank: bool, after_break: int) -> bool:
        """Whether the sentence stands under this item. If so, its steps are taken where they are more than remarks."""
        head = self.head
        if not head.marker or after_break:
            return False
        if sentence.marker == NUMBER and sentence.number == head.number + 1 and head.kind > STRAY and not self.below:
            return False  # numbers may be set flush right
        if not (sentence.later or sentence.indent > head.indent + (sentence.marker == head.marker)):
            if head.marker != NUMBER or sentence.marker == NUMBER:
                return False
            if not (
                (self.may_head and self._is_spelt_out_by(sentence)) or (sentence.marker == BULLET and not after_blank)
            ):
                return False
        if self._is_spelt_out_by(sentence):
            self.kind, self.steps, self.below = sentence.kind, list(sentence.steps), sentence
        elif self._goes_on_with(sentence):
            self.steps += sentence.steps
        return True

    def _is_spelt_out_by(self, sentence: Sentence) -> bool:
        """As "1. Go to the study" is by `(walk hall study)` under it."""
        if self.below is not None or sentence.cues & STATE or (sentence.cues & ONWARD and sentence.later):
            return False
        if self.kind <= STRAY:
            return sentence.kind >= MENTION and not (sentence.later and self.kind == STRAY and sentence.kind == WORDED)
        if self.kind == WORDED and sentence.kind == FORMAL:
            own, call = self.steps[0], sentence.steps[0]
            fuller = own.action == call.action and len(own.args) < len(call.args)
            return self.head.heading or sentence.indent > self.head.indent or own == call or fuller
        return self.kind == WORDED == sentence.kind and not sentence.later and sentence.indent > self.head.indent

    def _goes_on_with(self, sentence: Sentence) -> bool:
        if not sentence.steps or sentence.cues & STATE:
            return False
        if sentence.cues & ONWARD and (sentence.later or self.below is not None):
            return True
        if self.below is not None:
            like = (sentence.marker, sentence.indent) == (self.below.marker, self.below.indent)
            return sentence.kind == FORMAL or (
                like and (self.kind == WORDED or bool(sentence.marker) or sentence.bare) and not sentence.heading
            )
        if self.kind <= STRAY or self.kind == WORDED:
            return sentence.later and sentence.kind != MENTION
        return sentence.bare and (sentence.later or (sentence.kind == FORMAL and list(sentence.steps) != self.steps))


class Draft:
    def __init__(self, cues: int) -> None:
        self.cues = cues  # of the prose before it
        self.items: list[Item] = []
        self.numbers: tuple[Number, Number] | None = None  # the first and the latest
        self._first = 0  # no item before this one has a step

    def add(self, item: Item) -> None:
        item.may_head = not self.items or self.items[-1].kind not in (STRAY, WORDED)
        self.items.append(item)
        if item.head.marker == NUMBER:
            self.numbers = item.head.number if self.numbers is None else self.numbers[0], item.head.number

    def retract(self, number: Number) -> None:
        """The steps from this number on are about to be given again."""
        while len(self.items) > 1 and self.items[-1].head.marker == NUMBER and self.items[-1].head.number >= number:
            self.items.pop()
        self._first = min(self._first, len(self.items) - 1)

    @property
    def kind(self) -> int:
        """That of its first step."""
        while self._first + 1 < len(self.items) and self.items[self._first].kind <= STRAY:
            self._first += 1
        return self.items[self._first].kind if self.items else PROSE

    @property
    def first_step(self) -> Step | None:
        return None if self.kind <= STRAY else self.items[self._first].steps[0]

    @property
    def style(self) -> tuple[int, int, bool]:
        """How its first step is written."""
        return self.kind, self.items[self._first].head.marker, self.items[self._first].head.bare

    def steps(self, glossary: Glossary) -> tuple[tuple[Step, ...], int]:
        """Its steps, and how surely they are meant as such."""
        items = self.items
        kinds = {item.kind for item in items}
        sure = [at for at, item in enumerate(items) if item.kind > STRAY]
        if not sure:
            strays = [item for item in items if item.head.marker and not item.head.cues & STATE]
            named = any(arg in glossary.objects for item in strays for step in item.steps for arg in step.args)
            return tuple([step for item in strays for step in item.steps if named]), STRAY
        if len(sure) < len(items) or len(kinds) > 1:
            items = [item for at, item in enumerate(items) if self._counts(at, sure, FORMAL in kinds, glossary)]
        return tuple([step for item in items for step in item.steps]), max(kinds)

    def _counts(self, at: int, sure: list[int], formal: bool, glossary: Glossary) -> bool:
        """A stray is a made-up step if it stands as the steps do. Words between formal steps may be their headings."""
        item, opening = self.items[at], self.items[0]
        head = item.head
        if item.kind in (PROSE, MENTION, FORMAL) or (head.cues & (ONWARD | OPENS) and not formal):
            return True
        if head.marker:
            return item.kind == WORDED or head.marker == self.items[sure[0]].head.marker
        if item.kind == WORDED:
            beside = [other for other in self.items[max(at - 1, 0) : at + 2] if other.kind == FORMAL]
            return not formal or (
                not head.heading
                and (head.bare or all(other.steps[0].action != item.steps[0].action for other in beside))
            )
        named = any(arg in glossary.objects for arg in item.steps[0].args)
        if head.cues & STATE:
            return at > sure[0] and self.items[sure[0]].head.bare and not self.items[sure[0]].head.marker
        if head.bare and named:
            return True
        if sure[0] < at < sure[-1]:
            return not formal or opening.kind == FORMAL
        return named and not self.items[sure[0]].head.marker and (not formal or bool(head.cues & ONWARD))
