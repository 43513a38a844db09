"""The options of `solve`, `improve` and `Planner.solve`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypedDict

from strips.errors import InputError
from strips.limits import Cancel, Progress
from strips.search import recipes
from strips.search.toolkit import seeks_optimum

if TYPE_CHECKING:
    from strips.classic.trace import Event

MEANS_ENDS = "means-ends"
LIFTED = "lifted"
ENGINES = {
    **{name: summary for name, (summary, _) in recipes.ENGINES.items()},
    LIFTED: "search on the schemas, for tasks too large to ground",
    MEANS_ENDS: "the 1971 solver, reconstructed; incomplete",
}
KINDS = ("all", "loopless", "unordered", "diverse")  # of many plans
ENGINE_NAMES = ENGINES | {f"{prefix}-{name}": "" for prefix in recipes.PREFIXES for name in recipes.HEURISTICS}
MORE_ENGINES = f"{'-H, '.join(recipes.PREFIXES)}-H for any heuristic H of {', '.join(recipes.HEURISTICS)}"


class Options(TypedDict, total=False):
    optimal: bool
    engine: str | None
    time_limit: float | None  # seconds
    memory_limit: float | None  # megabytes
    work_limit: int | None
    threads: int | None
    seed: int
    cancel: Cancel | None
    on_progress: Callable[[Progress], object] | None
    on_trace: Callable[["Event"], object] | None


# What each option must be, and the attribute by which that shows.
NEEDS = {
    "time_limit": ("a number", "__float__"),
    "memory_limit": ("a number", "__float__"),
    "work_limit": ("a number", "__float__"),
    "threads": ("a whole number", "__index__"),
    "seed": ("a whole number", "__index__"),
    "cancel": ("a threading.Event", "is_set"),
    "on_progress": ("a function", "__call__"),
    "on_trace": ("a function", "__call__"),
}


def proves_optima(engine: str | None) -> bool:
    slot = None if engine is None else recipes.engine_named(engine)
    return slot is not None and all(map(seeks_optimum, slot.recipes))


def check(options: Options) -> None:
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise TypeError(f"unknown option '{name}'; the options are {', '.join(Options.__annotations__)}")
        if name in NEEDS and value is not None and not hasattr(value, NEEDS[name][1]):
            raise TypeError(f"{name} must be {NEEDS[name][0]}, not {value!r}")
    engine, threads, work_limit = options.get("engine"), options.get("threads"), options.get("work_limit")
    if engine is not None and engine not in ENGINE_NAMES:
        raise InputError(f"unknown engine '{engine}'; the engines are {', '.join(ENGINES)}, and {MORE_ENGINES}")
    if options.get("optimal") and engine is not None and not proves_optima(engine):
        able = ", ".join(filter(proves_optima, ENGINES))
        raise InputError(f"the engine '{engine}' cannot prove an optimum; {able} can")
    if options.get("on_trace") and engine != MEANS_ENDS:
        raise InputError(f"only the engine '{MEANS_ENDS}' has a trace")
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be 1 or more, not {threads}")
    if work_limit is not None and not work_limit >= 0:
        raise ValueError(f"work_limit must be zero or more, not {work_limit}")
