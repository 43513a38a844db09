"""What a name looks like, and the trees that text is read into."""

from typing import NamedTuple

from strips.syntax.spelling import SIGNS

NAME = r"[?@]?\w++(?:-\w++|(?<=\d)\.\d\w*+)*+'*+"
TERM = rf"(?:{NAME}|\$)"
WORD_END = r"(?![\w']|-\w)"
AND = rf"(?i:and){WORD_END}|&&?|[∧^]"
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
CHANGES_OF_VALUE = {"=": "assign"} | {sign: operator for operator, sign in SIGNS.items()}
_SIGNS = {*COMPARISONS, *CHANGES_OF_VALUE}
WORK_PER_TOKEN = 3000


class Node(NamedTuple):
    """A token, whose kind is in capitals, a rule of `formulas.lark` with its parts, or an arithmetic operation.

    A comparison or a change of a value is an ATOM that is named by its sign. It has `args` if its sides could be
    objects, and `parts` if they could be numbers.
    """

    kind: str
    start: int
    end: int
    name: str = ""  # as typed
    args: tuple[str, ...] = ()
    parts: tuple["Node", ...] = ()

    @property
    def is_relation(self) -> bool:
        return self.name in _SIGNS
