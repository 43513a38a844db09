"""Plans and costs as the fields of a JSON object. The commands and the rows of a batch share them."""

from __future__ import annotations

from typing import Any

from strips.model.expressions import Number
from strips.model.plan import Plan


def cost_fields(cost: Number | None) -> dict[str, Any]:
    """A JSON number cannot hold 1/3, so `exact_cost` is a string."""
    return {"cost": cost, "exact_cost": None if cost is None else str(cost)}


def plan_fields(plan: Plan | None) -> dict[str, Any]:
    """`plan` lists bare steps, with or without durations. Their times are in `schedule`."""
    if plan is None:
        return {"plan": None, **cost_fields(None), "makespan": None, "schedule": None}
    schedule = None
    if plan.makespan is not None:
        schedule = [{"step": str(step), "start": step.start, "duration": step.duration} for step in plan]
    return {"plan": list(map(str, plan)), **cost_fields(plan.cost), "makespan": plan.makespan, "schedule": schedule}
