"""An explanation as JSON values. Atoms, formulas and steps become PDDL strings."""

from enum import Enum
from fractions import Fraction
from typing import Any

from strips.analysis.explanation import Explanation, Fix
from strips.model.formulas import Atom
from strips.model.plan import Plan, Step
from strips.model.value import Value
from strips.report.fields import plan_fields

FIELDS = [name for name in (*Explanation._fields, "triangle") if name not in ("problem", "status", "plan")]


def as_json(explanation: Explanation) -> dict[str, Any]:
    return {
        "status": "invalid" if explanation.status is None else explanation.status.value,
        **{name: _plain(value) for name, value in plan_fields(explanation.plan).items()},
        **{name: _plain(getattr(explanation, name)) for name in FIELDS},
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Fix):
        return {"text": value.text, "line": value.line or None, "plan": _plain(value.plan)}
    if isinstance(value, Atom | Step | Value) and not isinstance(value, Plan):
        return str(value)
    if isinstance(value, dict) or hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in (value if isinstance(value, dict) else value._asdict()).items()}
    if isinstance(value, tuple | list | Plan):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else float(value) if isinstance(value, Fraction) else value
