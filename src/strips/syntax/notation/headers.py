"""Finds the header of each action: an atom alone on its line, with a heading of an action after it.

The last atom of a list that is written one to a line looks just the same. The headings around it nearly always
tell which it is. Indentation is only one sign among three where they do not, since pasting spoils it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from strips.syntax.notation.headings import CHANGES, OPENINGS, WITHIN_ACTION, Heading
from strips.syntax.notation.layout import WORK_PER_HEADING, Section
from strips.syntax.notation.nodes import NAME
from strips.syntax.notation.page import Page

# Books number their actions, and wikis and Markdown leave marks of emphasis around them.
HEADER = re.compile(
    rf"\s*+(?:\d++[.)] ++)?(?P<mark>[_*]{{0,2}})"
    rf"(?P<name>{NAME})(?: *+\((?P<parameters>[^()\n]*+)\))?(?P=mark):?\s*+"
)
_UNFINISHED = r"(?:[,&∧^|∨>→⇒!~¬=(:<≤≥+*/-]|\b(?i:and|or|not))\Z"


class Headers:
    def __init__(self, page: Page, sections: list[Section]) -> None:
        self.page = page
        self.sections = sections
        self.last_atoms = [self._last_atom(section) for section in sections]
        self.seen: set[Heading] = set()  # the headings of the current action

    def split(self) -> Iterator[Section]:
        """The sections, with each header moved out of the one that it trails into one of its own."""
        for index, (section, line) in enumerate(zip(self.sections, self.last_atoms, strict=True)):
            self.page.budget.spend(WORK_PER_HEADING)
            self.seen = self.seen | {section.heading} if section.heading in WITHIN_ACTION else set()
            if line and index + 1 < len(self.sections) and self._is_header(index, line):
                yield self._checked(section._replace(end=line.start()))
                yield Section(Heading.ACTIONS, line.start("name"), line.start(), section.end)
                self.seen = set()
            else:
                yield self._checked(section)

    def _checked(self, section: Section) -> Section:
        """The header of an action that has no body yet is, by the rule, one more effect of the action before it."""
        line = self._last_atom(section) if section.heading in CHANGES else None
        if line and self.page.indent(line.start("name")) < self.page.indent(section.at) and self._is_unique(line):
            message = f"'{line['name']}' is read as an effect; an action needs a heading under it, such as 'Effects:'"
            self.page.warn(message, *line.span("name"))
        return section

    def _last_atom(self, section: Section) -> re.Match[str] | None:
        text = self.page.text
        end = section.start + len(text[section.start : section.end].rstrip())
        start = text.rfind("\n", section.start, end) + 1
        return HEADER.fullmatch(text, start, end) if start and not section.is_cell else None

    def _is_header(self, index: int, line: re.Match[str]) -> bool:
        section, following = self.sections[index : index + 2]
        if following.heading not in WITHIN_ACTION:
            return False
        if not self.seen or following.heading in self.seen:
            return True
        if self.seen.isdisjoint(CHANGES):
            return False
        above = self.page.text[section.start : line.start()].rstrip()
        if self._repeats_after(index) or (section.heading is Heading.COST and above):
            return True
        return not re.search(_UNFINISHED, above[-4:]) and self._weigh(line, following)

    def _repeats_after(self, index: int) -> bool:
        """Whether a heading of this action comes again before the next line that could be a header."""
        for later in range(index + 1, min(len(self.sections), index + 1 + len(WITHIN_ACTION))):
            heading = self.sections[later].heading
            if heading in self.seen:
                return True
            if heading not in WITHIN_ACTION or self.last_atoms[later]:
                break
        return False

    def _weigh(self, line: re.Match[str], following: Section) -> bool:
        """A header stands left of its headings, the first of which is rarely an effect, and names no predicate."""
        shift = self.page.indent(following.at) - self.page.indent(line.start("name"))
        signs = (shift > 0) - (shift < 0)
        signs += 1 if following.heading in OPENINGS else -1
        signs += 1 if self._is_unique(line) else -1
        if not signs:
            message = f"'{line['name']}' could start an action or end the list above"
            self.page.error(f"{message}; write 'Action:' or a comma before it", *line.span("name"))
        return signs > 0

    def _is_unique(self, line: re.Match[str]) -> bool:
        return self._uses[line["name"].lower()] <= 1

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(re.findall(NAME, self.page.text.lower()))
