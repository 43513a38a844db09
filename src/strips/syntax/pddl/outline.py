"""What a domain file and a problem file have in common: `(define (KIND NAME) SECTION...)`."""

from __future__ import annotations

from strips.errors import Diagnostic
from strips.syntax.complaints import nearest, quoted, unknown
from strips.syntax.pddl.features import REQUIREMENTS, UNSUPPORTED
from strips.syntax.pddl.tree import Tree

MISPLACED = {
    ":precondition": "a durative action has a :condition in place of a :precondition",
    ":condition": "a plain action has a :precondition; a :condition belongs in (:durative-action ...)",
    ":duration": "a plain action has no :duration; write (:durative-action ...)",
}


def read_outline(tree: Tree, kind: str, keywords: tuple[str, ...]) -> tuple[str, dict[str, list[int]]] | None:
    """The name, and for each keyword its sections in the file's order. None if the file has no such outline."""
    if not tree.balanced or not has_header(tree, kind):
        return None
    tree.budget.limits.keep(tree.source.text.count("("))
    sections: dict[str, list[int]] = {keyword: [] for keyword in keywords}
    for node in tree.siblings(tree.end(2), tree.end(0)):
        keyword = tree.head(node)
        if keyword in sections:
            sections[keyword].append(node)
        elif keyword == ":requirements":
            check_requirements(tree, node)
        elif keyword and keyword != ":length":  # which is only a hint at how long a plan is
            sections.get(reject_keyword(tree, node + 1, "section", (*keywords, ":requirements")), []).append(node)
        elif not keyword:
            tree.expected(node, f"a section such as ({keywords[0]} ...)")
    return tree.word(4), sections


def has_header(tree: Tree, kind: str) -> bool:
    if not tree.size:
        tree.complaints.error(Diagnostic(f"the file is empty; expected (define ({kind} NAME) ...)", tree.source.file))
    elif tree.head(0) != "define" or tree.end(0) == 2:
        tree.expected(0, f"(define ({kind} NAME) ...)")
    elif tree.head(2) != kind:
        if tree.head(2) in ("domain", "problem"):
            tree.error(2, f"this file defines a {tree.head(2)}, not a {kind}; give the domain first, then the problem")
        else:
            tree.expected(2, f"({kind} NAME)")
    elif tree.end(2) != 5 or tree.is_list(4):
        tree.error(2, f"expected ({kind} NAME)")
    elif tree.end(0) == tree.size:
        return True
    elif tree.head(tree.end(0)) == "define":
        tree.error(tree.end(0), "a second definition; a file with both the domain and the problem is given alone")
    else:
        tree.unbalanced(tree.place(tree.end(0), f"text after the ')' that ends the {kind}"))
    return False


def check_requirements(tree: Tree, section: int) -> None:
    for node in tree.arguments(section):
        word = tree.word(node)
        if word[0] != ":":
            tree.expected(node, "a requirement such as :strips")
        elif word not in REQUIREMENTS:
            tree.warn(node, unknown("requirement", word, REQUIREMENTS))


def reject_keyword(tree: Tree, node: int, kind: str, keywords: tuple[str, ...]) -> str:
    """Returns the keyword that was probably meant, or "". Reading on with that spares a flood of further errors."""
    word = tree.word(node)
    if word[0] == ":" and word in UNSUPPORTED:
        tree.refuse(node, UNSUPPORTED[word])
    elif kind == "keyword" and word in MISPLACED:
        tree.error(node, MISPLACED[word])
        return ":condition" if word == ":precondition" else ""
    elif word in (":parameters", ":effect", *MISPLACED):
        tree.error(node, f"{quoted(word)} belongs directly inside (:action NAME ...); check the brackets before it")
    elif word in (":objects", ":init", ":goal", ":metric"):
        tree.error(node, f"{quoted(word)} belongs in the problem file")
    elif word in (":types", ":constants", ":predicates", ":functions", ":derived", ":action", ":durative-action"):
        tree.error(node, f"{quoted(word)} belongs in the domain file")
    else:
        tree.error(node, unknown(kind, word, keywords, f"expected one of {' '.join(keywords)}"))
        return nearest(word, keywords) or ""
    return ""
