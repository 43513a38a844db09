"""Every named heuristic, engine and timetable, as data. Nothing is imported until it is built.

Work is counted in units of about a nanosecond. An analysis waits until the search has spent about what it will
cost, which grows with the task's size, so an easy task never pays for one.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

MILLION = 1_000_000
Guide = str | Callable[..., Any]  # a heuristic's name, or a function of a toolkit and a budget that makes one

# A class in this package, and the parts of a `Toolkit` that it is made from.
HEURISTICS = {
    "ff": ("heuristics.ff.FF", "relaxation", "weights"),
    "add": ("heuristics.additive.Additive", "relaxation", "weights"),
    "max": ("heuristics.hmax.MaxHeuristic", "relaxation"),
    "lmcut": ("heuristics.lmcut.LandmarkCut", "relaxation"),
    "landmarks": ("heuristics.landmarks.count.LandmarkCount", "landmarks"),
    "goals": ("heuristics.goal_count.GoalCount", "task"),
    "blind": ("heuristics.base.Blind",),
}
# What those names stand for if the task has numbers, and those that only such a task has.
NUMERIC_HEURISTICS = {
    "ff": ("heuristics.numeric.repeated.RepeatedPlan", "relaxation", "weights"),
    "add": ("heuristics.numeric.subgoaling.Subgoaling", "relaxation", "weights"),
    "goals": ("heuristics.numeric.distance.GoalDistance", "task"),
    "flow": ("heuristics.numeric.flow.Flow", "task"),
    "max": ("heuristics.numeric.repeated_max.RepeatedMax", "relaxation"),
    "balanced": ("heuristics.numeric.balanced.BalancedPlan", "relaxation", "weights"),
    "unbalanced": ("heuristics.numeric.nearest.unbalanced", "relaxation", "weights"),
    "nearest": ("heuristics.numeric.nearest.NearestGoal", "relaxation", "weights"),
}
ALGORITHMS = {
    "lazy": ("algorithms.lazy.LazySearch", "layout"),
    "lookahead": ("algorithms.lookahead.LookaheadSearch", "layout"),
    "eager": ("algorithms.eager.EagerSearch", "layout"),
    "width": ("algorithms.width.WidthSearch", "layout"),
    "beam": ("algorithms.beam.BeamSearch", "layout", "weights"),
    "regression": ("algorithms.regression.Regression", "layout", "groups"),
}
QUEUES = {
    "best": "queues.alternation.Queue",
    "preferred": "queues.alternation.Queue",
    "novel": "queues.novelty.NoveltyQueue",
}


class Recipe(NamedTuple):
    """How one engine is put together."""

    name: str
    algorithm: str
    heuristics: tuple[Guide, ...]
    options: Mapping[str, Any] = {}  # of the algorithm
    queues: tuple[tuple[Any, ...], ...] = ()  # each a kind, a heuristic, and perhaps one that breaks ties
    by_cost: bool = False  # counting steps instead finds plans sooner
    techniques: tuple[str, ...] = ()  # of pruning, and of growing abstractions
    work: float = float("inf")  # that a run may take,
    work_per_size: int = 0  # or this much for each unit of the task's size

    def but(self, **changes: Any) -> "Recipe":
        return self._replace(**changes)


class Slot(NamedTuple):
    """A place in a portfolio, and the function in this package that fills it."""

    name: str
    recipes: tuple[Recipe, ...] = ()
    policy: str = "slots.in_turn"
    joins: float = 0  # on the portfolio's clock,
    joins_per_size: float = 0  # or at this much for each unit of the task's size
    share: float = 1  # its work for each unit of the clock
    growth: float = 0  # of a run's work each time that it is restarted; 0 runs it once
    replaces: str = ""
    until_plan: bool = False


Timetable = tuple[Slot, ...]


def lama(name: str, *ties: str, count: Guide = "landmarks") -> Recipe:
    by_landmarks = tuple([(kind, count, *ties) for kind in ("best", "preferred", "novel")])
    return Recipe(name, "lazy", ("ff", count), queues=(("best", "ff"), ("preferred", "ff"), *by_landmarks))


def alone(recipe: Recipe, **when: Any) -> Slot:
    return Slot(recipe.name, (recipe,), **when)


def short(recipes: tuple[Recipe, ...], **changes: Any) -> tuple[Recipe, ...]:
    return tuple([recipe.but(**changes) for recipe in recipes])


LAZY, LAMA, LAMA_FF = Recipe("lazy", "lazy", ("ff",)), lama("lama"), lama("lama-ff", "ff")
LOOKAHEAD = Recipe("lookahead", "lookahead", ("ff",))
CAREFUL = Recipe("lookahead-careful", "lookahead", ("ff",), {"careful": True})
WIDTH = Recipe("width", "width", ("ff", "landmarks"))
WIDTH_LANDMARKS = Recipe("width-landmarks", "width", ("ff", "landmarks"), {"greedy": True})
WIDTH_GOALS = Recipe("width-goals", "width", ("ff", "goals"))
STEEPEST = {"weight": float("inf")}
EAGER = tuple([Recipe(f"greedy-{name}", "eager", (name,), STEEPEST) for name in ("goals", "ff")])
LAZY_COSTS, LOOKAHEAD_COSTS, CAREFUL_COSTS = short((LAZY, LOOKAHEAD, CAREFUL), by_cost=True)
BEAMS = tuple([Recipe("beam", "beam", (count,), by_cost=True, work=20 * MILLION) for count in ("goals", "landmarks")])


def depth(toolkit: Any, budget: Any) -> Any:
    from strips.search.heuristics.depth import Depth

    return Depth(budget)


def fact_landmarks(toolkit: Any, budget: Any) -> Any:
    """Without disjunctions. Those about where a robot must stand are met and lost again, which can drown the rest."""
    from strips.search.heuristics.landmarks.count import LandmarkCount
    from strips.search.heuristics.landmarks.graph import Landmarks

    return LandmarkCount(Landmarks(toolkit.relaxation, toolkit.layout, toolkit.groups, budget, False), budget)


LAMA_FACTS = lama("lama-facts", count=fact_landmarks)
BREADTH_FIRST = Recipe("breadth-first", "eager", (depth,), STEEPEST)
REGRESSION = Recipe("regression", "regression", ())

PRUNING = ("h2", "symmetries", "stubborn-sets")
PATTERNS = ("small-patterns", "large-patterns")
ASTAR_HMAX, ASTAR_LMCUT = Recipe("astar-hmax", "eager", ("max",)), Recipe("astar-lmcut", "eager", ("lmcut",))
OPENING = Recipe("opening", "eager", ("lmcut",), work=3 * MILLION)
PRUNED_LMCUT = Recipe("lmcut", "eager", ("lmcut",), techniques=PRUNING)
ABSTRACTIONS = Recipe("abstractions", "eager", ("blind",), techniques=(*PRUNING, *PATTERNS, "costs"))
DEAD_ENDS = Recipe("dead-ends", "eager", ("blind",), techniques=(*PRUNING, *PATTERNS))

# The quickest go first, and post-optimisation makes up for their long plans.
# What stalls one order of ties may fall to the next.
RESTARTED = short(
    (LAMA_FF, LOOKAHEAD_COSTS, LAZY_COSTS, WIDTH_LANDMARKS, LAMA, WIDTH),
    work=20 * MILLION,
    work_per_size=200,
)
GREEDY = (
    alone(LAZY_COSTS),
    alone(CAREFUL_COSTS, joins=1 * MILLION),
    alone(LAMA, joins=2 * MILLION, joins_per_size=20),
    alone(WIDTH_LANDMARKS, joins=8 * MILLION, joins_per_size=15),
    alone(WIDTH, joins=8 * MILLION, joins_per_size=15),
    *[Slot(each.name, (each,), "slots.if_goals_derived", joins=8 * MILLION, joins_per_size=15) for each in EAGER],
    Slot("restarts", RESTARTED, joins=12 * MILLION, joins_per_size=30, growth=2, replaces="lazy"),
    Slot("pruned-lama", (LAMA,), "slots.once_pruned", joins=16 * MILLION, joins_per_size=100),
    Slot("refutation", (DEAD_ENDS,), "slots.staged", joins=16 * MILLION, joins_per_size=100),
    # Width-landmarks is left out, so that it can still prove that there is no plan.
    Slot(
        "lookalikes",
        (LAZY, LAMA, LAMA_FF, LAMA_FACTS, CAREFUL, WIDTH),
        "long_runs.prune_lookalikes",
        joins=25 * MILLION,
    ),
    alone(LAMA_FACTS, joins=150 * MILLION, joins_per_size=500),
    Slot("progress", policy="long_runs.follow_progress", joins=300 * MILLION),
)
MEMORY = Slot("memory", policy="long_runs.bound_memory", joins=200 * MILLION)
SIDE = Slot("default", policy="fallback.on_the_side", joins=1 * MILLION, until_plan=True)
PROOF = Slot("optimal", (OPENING, PRUNED_LMCUT, ABSTRACTIONS), "slots.staged")
LOOKAHEADS = ("lookahead", "lookahead-careful")
LONG_PLANS = (*LOOKAHEADS, "width-landmarks")  # their first plans tend to be long
FRESH_PLANS = short(
    (LAMA, WIDTH, LAZY, WIDTH_LANDMARKS, CAREFUL, LAMA_FF), by_cost=True, work=50 * MILLION, work_per_size=500
)
# On a large task the searches with the shortest plans need more work than a restart gets.
LONG_RUNS = (WIDTH_GOALS.but(work=200 * MILLION), WIDTH.but(work=1000 * MILLION), LAMA.but(work=3000 * MILLION))
REPAIR, ROUTING = Slot("repair", policy="improving.repairs"), Slot("routing", policy="improving.routing")
WIDENING = Slot("beams", BEAMS, "improving.widening")


def numeric(name: str, algorithm: str, *heuristics: str, **changes: Any) -> Recipe:
    return Recipe(name, algorithm, heuristics, techniques=("dominance",), **changes)


REPEATS, JUMPS = numeric("lazy", "lazy", "ff", by_cost=True), numeric("lookahead", "lookahead", "ff")
DISTANCE = numeric("distance", "eager", "goals", options=STEEPEST)
NEAREST, NEAREST_EAGER = numeric("nearest", "lazy", "nearest"), numeric("nearest", "eager", "nearest", options=STEEPEST)
NEAREST_JUMPS = numeric("nearest-lookahead", "lookahead", "nearest")
UNBALANCED, BALANCED_JUMPS = numeric("unbalanced", "lazy", "unbalanced"), numeric("balanced", "lookahead", "balanced")
FLOW, UNIFORM = numeric("flow", "eager", "flow"), numeric("uniform-cost", "eager", "blind")
SHORT_NUMERIC_PLANS = ("nearest-lookahead", "nearest", "unbalanced")  # their first plans are seldom beaten
NUMERIC_RESTARTED = short(
    (UNBALANCED, BALANCED_JUMPS, LAMA, NEAREST, REPEATS, NEAREST_JUMPS, DISTANCE, JUMPS, NEAREST_EAGER),
    work=20 * MILLION,
    work_per_size=200,
)
NUMERIC_GREEDY = (
    alone(REPEATS, share=2),
    Slot("distance", (DISTANCE,), "slots.if_goals_flow", joins=MILLION // 4),
    alone(NEAREST_JUMPS, joins=1 * MILLION, share=3),
    alone(JUMPS, joins=4 * MILLION),
    alone(LAMA, joins=8 * MILLION, joins_per_size=50),
    Slot("restarts", NUMERIC_RESTARTED, joins=10 * MILLION, joins_per_size=30, share=3, growth=2),
)
BY_FLOW = Slot("flow", (FLOW,), "slots.if_goals_flow", joins=MILLION // 4, share=2)
NUMERIC_PROOF = (
    alone(numeric("lmcut", "eager", "lmcut")),
    BY_FLOW,
    Slot(UNIFORM.name, (UNIFORM,), "slots.to_the_end", joins=MILLION // 4),
    alone(numeric("hmax", "eager", "max"), joins=MILLION // 4, share=0.5),
)
NUMERIC_FRESH = short(
    (
        DISTANCE,
        NEAREST_EAGER,
        numeric("weighted", "eager", "ff", options={"weight": 2}),
        REPEATS,
        NEAREST_JUMPS,
        JUMPS,
    ),
    work=5 * MILLION,
    work_per_size=200,
)


# The search that needs no preparation has the first turns to itself.
LIFTED = (Slot("lifted-width", until_plan=True), Slot("lifted-guided", joins=5 * MILLION, share=2, until_plan=True))

TIMETABLES: Mapping[str, Timetable] = {
    "tiny": (alone(ASTAR_LMCUT.but(work=200_000)),),
    "first plan": (*GREEDY, MEMORY),
    "post-optimisation": (ROUTING._replace(share=6), REPAIR._replace(share=0.3), WIDENING._replace(recipes=BEAMS[:1])),
    "second search": (alone(LAMA),),
    "anytime": (
        PROOF,
        ROUTING._replace(share=5),
        REPAIR,
        WIDENING,
        Slot("restarts", FRESH_PLANS, growth=4),
        Slot("long-runs", LONG_RUNS, share=2),
    ),
    "optimal": (PROOF, SIDE),
    "first plan with numbers": (*NUMERIC_GREEDY, BY_FLOW, alone(UNIFORM, joins=4 * MILLION), MEMORY),
    "anytime with numbers": (*NUMERIC_PROOF, REPAIR, Slot("restarts", NUMERIC_FRESH, growth=3, share=6)),
    "optimal with numbers": (*NUMERIC_PROOF, SIDE),
    "lifted": LIFTED,
    "lifted optimal": (*LIFTED, Slot("lifted-breadth")),
}


def lifted_pace(grounding: int, optimal: bool = False) -> int:
    """Lifted search's clock, by the grounder's work. Its share rises, which also slows the growth of memory.

    It seldom proves an optimum, so for that its share stays small.
    """
    if grounding < 40 * MILLION:
        return 0
    return 3 * MILLION + (grounding // 16 if optimal else min(grounding * grounding // (600 * MILLION), grounding))


ENGINES = {
    slot.name: (summary, slot)
    for slot, summary in (
        (alone(LAZY), "lazy greedy search with the FF heuristic and preferred operators"),
        (alone(LAMA), "lazy search that takes turns by FF, landmarks and novelty"),
        (alone(LAMA_FF), "lama, with FF breaking ties between landmark counts"),
        (alone(LOOKAHEAD), "lazy search that follows each relaxed plan as far as it goes; incomplete"),
        (alone(CAREFUL), "lookahead that never undoes a goal; incomplete"),
        (alone(WIDTH), "best-first width search: novelty first, then landmarks"),
        (alone(WIDTH_LANDMARKS), "among novel states, the fewest landmarks ahead first"),
        (alone(BREADTH_FIRST), "breadth-first search, for a plan with the fewest steps"),
        (alone(REGRESSION), "breadth-first search backwards from the goal; plain STRIPS with negation"),
        (alone(ASTAR_HMAX), "A* with h_max"),
        (alone(ASTAR_LMCUT), "A* with LM-cut"),
        (
            Slot("astar-scp", (ASTAR_HMAX.but(work=0), ABSTRACTIONS), "slots.staged"),
            "A* with saturated cost partitioning over abstractions, and pruning",
        ),
    )
}
# Each heuristic also has an engine for each of these, such as "greedy-add".
PREFIXES: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "lazy": ("lazy", {}),
    "greedy": ("eager", STEEPEST),
    "astar": ("eager", {}),
}


def engine_named(name: str) -> Slot | None:
    if name in ENGINES:
        return ENGINES[name][1]
    prefix, _, heuristic = name.partition("-")
    if prefix not in PREFIXES or heuristic not in HEURISTICS:
        return None
    algorithm, options = PREFIXES[prefix]
    return alone(Recipe(name, algorithm, (heuristic,), options))


def without(timetables: Mapping[str, Timetable], *names: str) -> Mapping[str, Timetable]:
    """For an ablation: with no timetable, slot, recipe or technique of those names."""

    def kept(recipe: Recipe) -> Recipe:
        return recipe.but(techniques=tuple([each for each in recipe.techniques if each not in names]))

    return {
        stage: tuple(
            slot._replace(recipes=tuple([kept(recipe) for recipe in slot.recipes if recipe.name not in names]))
            for slot in timetable
            if stage not in names and slot.name not in names
        )
        for stage, timetable in timetables.items()
    }
