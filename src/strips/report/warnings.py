"""Lint warnings as diagnostics, each at its place in the text."""

from collections import Counter
from collections.abc import Iterable, Mapping

from strips.analysis.lint import Lint, LintKind
from strips.errors import Diagnostic
from strips.report.wording import listed
from strips.syntax.spelling import AS_ACTION, in_notation, spell

MOST_ALIKE = 20
MESSAGES: dict[LintKind, str] = {
    "empty_type": "no object has the type '{name}'",
    "unused_parameter": "action '{action}' never uses its parameter {name}",
    "contradiction": "action '{action}' can never apply: it needs both {0} and {1}",
    "exclusive_conditions": "action '{action}' needs both {0} and {1}, which seem never to hold together",
    "forgotten_delete": "action '{action}' adds {0} but does not delete {1}, so both hold; is a delete missing?",
    "impossible_values": "action '{action}' can never apply: the values never allow it",
    "step_without_cost": "{0} does not apply, since its cost {1} has no value",
    "unprovided_goal": "the goal {0} is not in the initial state, and no action adds it",
    "unreachable_goal": "the goal {0} is unreachable",
    "metric_without_value": "nothing can give the metric a value, so no plan is valid",
    "empty_parameter": "action '{action}' can never apply: no object fits its parameter {name}",
    "impossible_condition": "action '{action}' can never apply: {all} can never hold",
    "impossible_together": "action '{action}' can never apply: its preconditions never hold for the same objects",
}


def as_warnings(found: Iterable[Lint], spelling: Mapping[str, str], origin: Diagnostic | None) -> list[Diagnostic]:
    """`origin` is the place for those that concern no action."""
    found, warnings = list(found), []
    counts: Counter[str] = Counter()
    totals = Counter([each.kind for each in found])
    for kind, action, name, formulas in found:
        counts[kind] += 1
        if counts[kind] <= MOST_ALIKE:
            texts = [in_notation(spelling, formula) if spelling else str(formula) for formula in formulas]
            owner = spell(spelling, action.name, AS_ACTION) if action else ""
            message = MESSAGES[kind].format(*texts, all=listed(texts), action=owner, name=spell(spelling, name))
            place = (action.origin if action else origin) or Diagnostic("")
            if counts[kind] == MOST_ALIKE < totals[kind]:
                message += f" (and {totals[kind] - MOST_ALIKE:,} more alike)"
            warnings.append(Diagnostic(*place)._replace(message=message, severity="warning"))
    return warnings
