"""Actions and axioms."""

import re
from collections.abc import Iterator

from strips.model.connectives import conjoin
from strips.model.formulas import Forall, Formula, Parameter
from strips.model.problem import Action, Axiom
from strips.syntax.notation.aima import pinned
from strips.syntax.notation.changes import ActionChanges
from strips.syntax.notation.grammar import NOTHING, section_trees
from strips.syntax.notation.headers import HEADER
from strips.syntax.notation.headings import CHANGES, Heading
from strips.syntax.notation.layout import Section
from strips.syntax.notation.meaning import Meaning, members
from strips.syntax.notation.nodes import Node
from strips.syntax.notation.page import Page
from strips.syntax.spelling import AS_ACTION

_LATER_LINE = r"\n[^\S\n]*+(\S.*)"
_NOT_PROSE = r"\w\(|:|\t\S"


def read_action(meaning: Meaning, header: Section, body: list[Section], from_aima: bool) -> Action | None:
    page = meaning.page
    line = HEADER.fullmatch(page.text, header.start, header.end)
    if not line or not body:
        _report_header(page, header, body, line)
        return None
    name = meaning.words.name(line["name"], AS_ACTION)
    parameters = _parameters(meaning, line, body)
    conditions: list[Formula] = [*pinned(meaning, Node("ATOM", *line.span()))] if from_aima else []
    changes = ActionChanges(meaning)
    for section in _distinct(page, body, line["name"]):
        if section.heading in (Heading.PRECONDITIONS, Heading.CONSUMED):
            conditions += [meaning.condition(tree) for tree in section_trees(page, section)]
        if section.heading is Heading.COST:
            changes.read_cost(section)
        elif section.heading is Heading.DESCRIPTION and not section.is_cell:
            _check_description(page, section)
        elif section.heading in CHANGES:
            changes.read(section)
    meaning.close()
    if not any(section.heading in (*CHANGES, Heading.UNKNOWN) for section in body):
        page.warn(f"'{line['name']}' has no effects", *line.span("name"))
    origin = page.source.origin(page.place(*line.span("name")))
    return Action(name, parameters, conjoin(conditions), changes.effects(), tuple(changes.cost), origin, None)


def _parameters(meaning: Meaning, header: re.Match[str], body: list[Section]) -> tuple[Parameter, ...]:
    """Those of the header, or else those under a heading of their own."""
    page, listed = meaning.page, [section for section in body if section.heading is Heading.PARAMETERS]
    span = header.span("parameters") if header["parameters"] else None
    if listed and not NOTHING.fullmatch(page.text, listed[0].start, listed[0].end):
        if span:
            page.error(f"the header of '{header['name']}' lists parameters already", listed[0].at, listed[0].start)
        bracketed = re.compile(r"\s*+\(([^()]*+)\)\s*+").fullmatch(page.text, listed[0].start, listed[0].end)
        span = bracketed.span(1) if bracketed else (listed[0].start, listed[0].end)
    return meaning.bind(*span) if span else ()


def _report_header(page: Page, header: Section, body: list[Section], line: re.Match[str] | None) -> None:
    if line:
        page.error(f"'{line['name']}' needs a heading under it, such as 'Effects:'", *line.span("name"))
    elif span := page.first_line(header.start, header.end):
        page.error("expected a heading, or an action's header alone on its line, such as 'Move(x, y)'", *span)
    elif body and body[0].heading is not Heading.UNKNOWN:
        page.error("this heading needs an action's header above it, such as 'Move(x, y)'", body[0].at, body[0].start)


def _distinct(page: Page, body: list[Section], action: str) -> Iterator[Section]:
    seen: set[Heading] = set()
    for section in body:
        if section.heading in seen - {Heading.UNKNOWN}:
            message = f"'{action}' has this heading already; the next action needs a header alone on its line"
            page.error(message, section.at, section.start)
            return
        seen.add(section.heading)
        yield section


def _check_description(page: Page, section: Section) -> None:
    """Free text must not swallow atoms whose heading was lost."""
    indent = page.indent(section.at)
    for line in re.compile(_LATER_LINE).finditer(page.text, section.start, section.end):
        if page.indent(line.start(1)) <= indent and re.search(_NOT_PROSE, line[1]):
            page.error("this line has no known heading; indent it if it is part of the description", *line.span(1))


def read_axiom(meaning: Meaning, tree: Node) -> Axiom | None:
    """`forall x y: body -> head`. The quantifier is optional, and `a -> b -> head` needs both a and b."""
    node, conditions = tree, []
    parameters: dict[str, Parameter] = {}
    while node.kind != "ATOM":
        if node.kind == "group" and len(members(node)) == 1:
            node = node.parts[1]
        elif node.kind == "implication":
            conditions.append(meaning.condition(node.parts[0]))
            node = node.parts[1]
        elif node.kind == "quantified" and not conditions:
            quantifier, bound = meaning.bind_quantifier(node.parts[0])
            if quantifier is not Forall:
                break
            parameters |= {parameter.name: parameter for parameter in bound}
            node = node.parts[1]
        else:
            break
    if not conditions:
        message = "an axiom looks like 'forall x: P(x) and Q(x) -> R(x)'; a comma or a space would end it"
        meaning.page.error(message, tree.start, tree.end)
    elif node.kind != "ATOM" or node.is_relation:
        meaning.page.error("an axiom concludes one atom, without 'not'", node.start, node.end)
    else:
        axiom = Axiom(meaning.atom(node), conjoin(conditions), tuple(parameters.values()))
        meaning.close()
        return axiom
    return None
