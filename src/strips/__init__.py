"""A fast STRIPS and PDDL planner. Each public name is imported on first use, to keep start-up short."""

from strips import importing as _importing

__version__ = "0.3.0"

_importing.install()

_HOMES = {
    "analysis.explanation": ("Explanation",),
    "api.building": ("action", "axiom", "build_domain", "build_problem", "effect", "revise"),
    "api.ground_sets": ("to_sets",),
    "api.sets": ("from_sets",),
    "api.explaining": ("check", "explain"),
    "api.reading": ("load", "load_domain", "parse", "parse_domain"),
    "api.states": ("applicable", "holds", "state", "successor", "validate"),
    "api.writing": ("to_notation", "to_pddl"),
    "errors": ("Diagnostic", "InputError", "InternalError", "UnsupportedError"),
    "execution.events": (
        "Discrepancy",
        "Ending",
        "Finished",
        "Outcome",
        "Performed",
        "Planned",
        "Replanned",
        "Skipped",
        "Started",
        "Stopped",
        "Waiting",
    ),
    "execution.executor": ("execute", "execute_async"),
    "execution.monitor": ("Advice", "Monitor"),
    "execution.observations": ("AsyncRobot", "Observation", "Robot", "Snapshot", "as_written"),
    "execution.simulator": ("Simulator",),
    "grading.grades": ("Grade", "grade"),
    "batch.many": ("Answer", "solve_many", "validate_many"),
    "limits": ("LimitReached", "Progress", "Status"),
    "model.formulas": ("And", "Atom", "Exists", "Forall", "Not", "Or", "Parameter"),
    "model.plan": ("Plan", "Result", "Step"),
    "model.problem": ("Action", "Axiom", "Domain", "Effect", "Problem"),
    "model.state": ("State",),
    "model.validation": ("Validation",),
    "report.dot": ("to_dot",),
    "report.page": ("to_html",),
    "planner.space.space": ("StateSpace",),
    "planner.top": ("top_plans",),
    "planner": ("Planner", "improve", "solve"),
    "planner.relaxed": ("relaxed_plan",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(__import__(f"strips.{home}", fromlist=[name]), name)
            return value
    raise AttributeError(f"module 'strips' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
