"""An explanation as JSON values. Atoms, formulas and steps become PDDL strings."""

from enum import Enum
from typing import Any

from strips.analysis.explanation import Explanation
from strips.model.formulas import Atom
from strips.model.plan import Plan, Step
from strips.model.value import Value

NOT_EXPORTED = ("problem", "status", "plan")


def as_json(explanation: Explanation) -> dict[str, Any]:
    plan, status = explanation.plan, explanation.status
    return {
        "status": "invalid" if status is None else status.value,
        "plan": _plain(plan),
        "cost": None if plan is None else plan.cost if isinstance(plan.cost, int) else float(plan.cost),
        **{name: _plain(getattr(explanation, name)) for name in explanation._fields if name not in NOT_EXPORTED},
    }


def _plain(value: Any) -> Any:
    if type(value) in (tuple, Plan):
        return [_plain(item) for item in value]
    if isinstance(value, Atom | Step | Value):
        return str(value)
    if isinstance(value, tuple):
        return {name: _plain(item) for name, item in zip(type(value).__match_args__, value, strict=True)}  # type: ignore
    return value.value if isinstance(value, Enum) else value
