"""An explanation as one HTML page that needs nothing else. The templates escape every name."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from strips.analysis.explanation import Explanation
from strips.model.features import changing_predicates
from strips.model.formulas import Formula
from strips.report import causes, wording
from strips.report.charts import gantt, plots
from strips.report.drawing import drawings
from strips.report.graphs import graph_of
from strips.syntax.spelling import show

HUES = 8  # as in the style sheet
ROWS = 6


def to_html(explanation: Explanation) -> str:
    """The partial order, each step's changes and the triangle table; or the reasons why there is no plan."""
    return render("page", **contents(explanation), walk=_walk(explanation) if explanation.changes else None)


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.jinja").render(values)


def contents(explanation: Explanation) -> dict[str, Any]:
    graph = graph_of(explanation)
    hues = {name: place % HUES for place, name in enumerate(dict.fromkeys(step.action for step in explanation.steps))}
    return {
        "explanation": explanation,
        "wording": wording,
        "causes": causes,
        "all_shown": lambda things: [show(explanation.problem, thing) for thing in things],
        "drawings": () if explanation.slack else drawings(graph, explanation.stages),
        "gantt": gantt(explanation) if explanation.slack else None,
        "plots": plots(explanation) if explanation.values else [],
        "blocks": _blocks(explanation) if explanation.stages else [],
        "hues": {number: hues[step.action] for number, step in enumerate(explanation.steps, 1)},
    }


@cache
def _environment() -> Environment:
    loader = PackageLoader("strips.report")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def _walk(explanation: Explanation) -> dict[str, object]:
    """What the script needs to step through the plan. A condition is its place in `names`."""
    problem, failure = explanation.problem, explanation.failure
    places: dict[Formula, int] = defaultdict(lambda: len(places))
    changing = changing_predicates(problem.domain)
    walk = {
        "steps": [show(problem, step) for step in explanation.steps[: len(explanation.changes) + 1]],
        "initial": [places[atom] for atom in problem.init if atom.predicate in changing],
        "changes": [[[places[atom] for atom in atoms] for atoms in change] for change in explanation.changes],
        "links": [[producer, places[condition], consumer] for producer, condition, consumer in explanation.links],
        "order": explanation.order,
        "times": [wording.times(explanation, position) for position in range(len(explanation.slack))],
        "redundant": explanation.redundant,
        "unmet": failure and [[places[condition], destroyer] for condition, destroyer in failure.unmet],
    }
    return walk | {"names": [show(problem, condition) for condition in places]}


class TableRow(NamedTuple):
    number: int
    label: str
    cells: list[list[tuple[int, str]]]  # the start, the earlier blocks if any, and this block's steps above the row


def _blocks(explanation: Explanation) -> list[list[TableRow]]:
    """The triangle table in blocks of rows that fit a screen. Each block gathers the columns before it into one."""
    problem, count = explanation.problem, len(explanation.changes)
    labels = [show(problem, step) for step in explanation.steps[:count]] + ["goal"] * (explanation.plan is not None)
    supplied: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for row, column, conditions in explanation.triangle:
        supplied[row] += [(column, show(problem, condition)) for condition in conditions]
    found: list[list[TableRow]] = []
    for number, label in enumerate(labels, 1):
        if number % ROWS == 1 and (number <= count or not found):
            found.append([])
        first = number - len(found[-1])
        shared = 1 if first == 1 else 2
        cells: list[list[tuple[int, str]]] = [[] for _ in range(shared + number - first)]
        for column, text in supplied[number]:
            cells[shared + column - first if column >= first else min(column, 1)].append((column, text))
        found[-1].append(TableRow(number, label, cells))
    return found
