"""An explanation as one HTML page that needs nothing else. The templates escape every name."""

from collections import defaultdict
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from strips.analysis.explanation import Explanation
from strips.analysis.literals import changed_predicates
from strips.model.expressions import format_number
from strips.model.formulas import Formula
from strips.report import causes, wording
from strips.report.charts import gantt, plots
from strips.report.drawing import drawings
from strips.report.graphs import graph_of
from strips.report.tables import blocks
from strips.syntax.spelling import show

HUES = 8  # as in the style sheet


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
        "blocks": blocks(explanation) if explanation.stages else [],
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
    changing = problem.memo(changed_predicates)
    walk = {
        "steps": [show(problem, step) for step in explanation.steps[: len(explanation.changes) + 1]],
        "initial": [places[atom] for atom in problem.init if atom.predicate in changing],
        "changes": [[[places[atom] for atom in atoms] for atoms in change] for change in explanation.changes],
        "links": [[producer, places[condition], consumer] for producer, condition, consumer in explanation.links],
        "order": explanation.order,
        "times": [
            [format_number(time) for time in (step.start or 0, (step.start or 0) + (step.duration or 0), slack)]
            for step, slack in zip(explanation.steps, explanation.slack, strict=False)
        ],
        "redundant": explanation.redundant,
        "unmet": failure and [[places[condition], destroyer] for condition, destroyer in failure.unmet],
    }
    return walk | {"names": [show(problem, condition) for condition in places]}
