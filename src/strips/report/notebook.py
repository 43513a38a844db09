"""Rich display in Jupyter: short fragments of HTML without scripts, which show in untrusted notebooks too."""

from functools import partial
from itertools import islice

from strips.analysis.explanation import Explanation
from strips.analysis.literals import conjuncts
from strips.model.expressions import format_number
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.report.page import contents, render
from strips.report.wording import counted
from strips.syntax.spelling import show, spell

MOST_BLOCKS = 2


def problem_html(problem: Problem) -> str:
    actions = [Step(action.name, tuple(name for name, _ in action.parameters)) for action in problem.domain.actions]
    rows = {
        "Objects": [spell(problem.spelling, name) for name in problem.objects],
        "Actions": list(map(partial(show, problem), actions)),
        "Initial state": list(map(partial(show, problem), problem.init)),
        "Goal": list(map(partial(show, problem), conjuncts(problem.goal))),
    }
    return render("problem", name=problem.name, rows=rows)


def plan_html(plan: Plan) -> str:
    return render("plan", title=f"{counted(len(plan), 'step')}, cost {format_number(plan.cost)}", steps=plan.steps)


def explanation_html(explanation: Explanation) -> str:
    values = contents(explanation)
    shortened = {"drawings": islice(values["drawings"], 1), "blocks": values["blocks"][:MOST_BLOCKS]}
    return render("fragment", **values | shortened, walk=None, abridged=len(values["blocks"]) > MOST_BLOCKS)
