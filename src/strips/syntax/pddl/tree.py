"""The brackets and words of a text, as flat arrays in reading order.

A node is an index. `word(node)` is a folded word, or "(" for a list, whose first item is `node + 1`.
Words that are spelt alike share a `number` and one string.
`end(node)` is the index past all that a node contains, which is its next sibling if it has one.
Nothing here recurses, and lines and columns are worked out only for a message.
"""

from __future__ import annotations

from strips.errors import Diagnostic
from strips.limits.budget import Budget
from strips.syntax.complaints import Complaints, quoted
from strips.syntax.source import MOST_BRACKETS, Source, fold, unexpected
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

OPEN = "("
DASHES = ("–", "—", "−")  # what a word processor makes of a hyphen that stands alone
BATCH = 4096  # spellings between two charges of memory
KEYWORD_DEPTH = 2  # nearly every `:keyword` stands inside `(define` and one section


class Tree:
    def __init__(self, source: Source, complaints: Complaints, budget: Budget) -> None:
        self.source = source
        self.text = source.text[: source.span[1]]
        self.complaints = complaints
        self.budget = budget
        self.size = 0
        self.distinct = [OPEN]  # the words, by number
        self.capitals: dict[int, str] = {}  # how those were typed that folding has changed
        self.spans = Ints(budget)  # each node's offset in the text, then a list's end or minus a word's number
        self.spans.reserve(min(len(self.text), BATCH))
        self.misplaced = -1  # the first keyword at a wrong depth, which shows where a bracket went astray
        self.misplaced_depth = 0
        self.balanced = self.scan(Interner(budget), Ints(budget))

    def scan(self, spellings: Interner, letters: Ints) -> bool:
        text = self.text
        at, depth, innermost, most_brackets = self.source.span[0], 0, -1, MOST_BRACKETS
        while at < len(text):
            character = text[at]
            if character == "(":
                innermost = self.add(at, innermost + 1)  # until it closes, a list's end tells its parent
                depth += 1
                if depth > most_brackets:
                    self.error(innermost, f"nested too deeply: the limit is {MOST_BRACKETS:,} open brackets")
                    return False
            elif character == ")":
                if depth == 0:
                    self.unbalanced(self.source.diagnostic("this ')' closes nothing", at))
                    return False
                parent = self.end(innermost) - 1
                self.spans.items[2 * innermost + 1] = self.size
                innermost, depth = parent, depth - 1
            elif character == ";":
                at = text.find("\n", at)
                if at < 0:
                    break
                self.budget.spend(40)
            elif character == "," or character == '"' or (character < " " and not character.isspace()):
                self.complaints.error(self.source.diagnostic(unexpected(character), at))
            elif not character.isspace():
                if character == ":" and depth != KEYWORD_DEPTH and self.misplaced < 0:
                    self.misplaced, self.misplaced_depth = self.size, depth
                at = self.add_word(at, spellings, letters) - 1
                if depth == 0:  # an error to whoever reads the tree, and the rest may not be PDDL at all
                    break
            at += 1
        if depth:
            self.unbalanced(self.place(innermost, "missing ')': this '(' is never closed"))
        return depth == 0

    def add_word(self, start: int, spellings: Interner, letters: Ints) -> int:
        """With a million names, a dictionary would spend twice as long in waiting for memory."""
        text, stop = self.text, self.word_end(start)
        letters.resize(stop - start, 0)
        for at in range(start, stop):
            letters.items[at - start] = ord(text[at])
        number = spellings.intern(letters) + 1
        if number == len(self.distinct):
            spelling = text[start:stop]
            self.distinct.append(spelling if is_plain(spelling) else self.fold_checked(spelling, start))
            if number % BATCH == BATCH - 1:
                self.budget.limits.afford(number)
        self.add(start, -number)
        return stop

    def word_end(self, start: int) -> int:
        """A `?` starts a new word, and so does what follows a leading hyphen, unless it is a number."""
        text = self.text
        at = start + 1
        if text[start] == "-" and at < len(text) and text[at].isalpha():
            return at
        while at < len(text):
            character = text[at]
            if character <= " " or character in '();?,"' or (character > "~" and character.isspace()):
                break
            at += 1
        return at

    def fold_checked(self, spelling: str, start: int) -> str:
        if not spelling.isascii() or "\x7f" in spelling:
            for index, character in enumerate(spelling):
                if character == "\ufffd" or not character.isprintable():
                    self.complaints.error(self.source.diagnostic(unexpected(character), start + index))
                    break
        self.capitals[len(self.distinct)] = spelling
        return spelling.lower() if spelling.isascii() else "-" if spelling in DASHES else fold(spelling)

    def add(self, offset: int, end: int) -> int:
        self.spans.push(offset)
        self.spans.push(end)
        self.budget.spend(40)
        self.size += 1
        return self.size - 1

    def unbalanced(self, symptom: Diagnostic) -> None:
        """Report where a bracket went astray if a keyword shows it, and else where that was noticed."""
        if self.misplaced >= 0 and not self.misplaced_depth == self.misplaced == 0:
            fault = "missing ')'" if self.misplaced_depth > KEYWORD_DEPTH else "one ')' too many, or a missing '(',"
            symptom = self.place(self.misplaced, f"{fault} before {quoted(self.word(self.misplaced))}")
        self.complaints.error(symptom)

    def release(self) -> None:
        """Free the nodes, for a reader that has more to build but nothing left to read."""
        if self.size > BATCH:
            self.size, self.distinct, self.spans = 0, [], Ints(self.budget)

    def number(self, node: int) -> int:
        return max(0, -self.spans.items[2 * node + 1])

    def word(self, node: int) -> str:
        return self.distinct[self.number(node)]

    def note_capitals(self, node: int, capitals: dict[str, str]) -> None:
        """Keep how a name was typed where it is declared, if that is not its folded form."""
        if self.capitals and self.number(node) in self.capitals:
            capitals.setdefault(self.word(node), self.capitals[self.number(node)])

    def end(self, node: int) -> int:
        return self.spans.items[2 * node + 1] if self.is_list(node) else node + 1

    def is_list(self, node: int) -> bool:
        return self.spans.items[2 * node + 1] >= 0

    def is_empty(self, node: int) -> bool:
        return self.spans.items[2 * node + 1] == node + 1

    def head(self, node: int) -> str:
        """The word that a list starts with, or "" for any other node."""
        return self.word(node + 1) if self.end(node) > node + 1 and not self.is_list(node + 1) else ""

    def siblings(self, node: int, stop: int) -> list[int]:
        found = []
        while node < stop:
            found.append(node)
            node = self.end(node)
        return found

    def arguments(self, node: int) -> list[int]:
        """The items of a list after its head."""
        return self.siblings(node + 2, self.end(node))

    def operands(self, node: int, stop: int, connective: str) -> list[int]:
        """Like `siblings`, but with every list that starts with the connective replaced by its own operands."""
        found = []
        while node < stop:
            if self.head(node) == connective:
                node += 2
            else:
                found.append(node)
                node = self.end(node)
        return found

    def has_arguments(self, node: int, count: int, form: str) -> bool:
        argument, stop = node + 2, self.end(node)
        while argument < stop:
            argument, count = self.end(argument), count - 1
        if count:
            self.error(node, f"expected {form}")
        return count == 0

    def place(self, node: int, message: str) -> Diagnostic:
        """A diagnostic that points at a word, or at a list's head."""
        if self.is_list(node) and self.head(node):
            node += 1
        start = self.spans.items[2 * node]
        return self.source.diagnostic(message, start, 1 if self.is_list(node) else self.word_end(start) - start)

    def origin(self, node: int) -> Diagnostic:
        return self.source.origin(self.place(node, ""), True)

    def error(self, node: int, message: str) -> None:
        self.complaints.error(self.place(node, message))

    def expected(self, node: int, what: str) -> None:
        found = f"({self.head(node)}" if self.is_list(node) else self.word(node)
        self.error(node, f"expected {what}, found {quoted(found)}")

    def refuse(self, node: int, feature: str) -> None:
        word = self.head(node) or self.word(node)
        self.complaints.refuse(self.place(node, f"{feature} are not supported ({quoted(word)})"))

    def warn(self, node: int, message: str) -> None:
        self.budget.spend(10_000)
        self.complaints.warn(self.place(node, message))


def is_plain(word: str) -> bool:
    """Whether a word is its own folded form, judged without a call."""
    for character in word:
        if character > "~" or "A" <= character <= "Z":
            return False
    return True
