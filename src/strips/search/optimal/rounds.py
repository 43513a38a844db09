"""A* with abstractions, in rounds of growing the heuristic and of searching, each longer than the last."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from strips.limits import LimitReached, Status
from strips.search.algorithms.eager import AStar
from strips.search.heuristics.abstractions.cover import Cover
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.heuristics.abstractions.variables import Variables
from strips.search.heuristics.admissible import Admissible
from strips.search.optimal.analysis import Analysis
from strips.search.optimal.relay import Relay

FIRST_ROUND = 3_000_000
FIRST_ROUND_PER_OPERATOR = 200
LONGEST_GROWTH = 5_000_000_000  # which bounds the size of the abstractions
STEP = 1.6
SAMPLES = 300
SMALL_GAIN = 0.1
# The search's work for each unit of growth, after a round that gained much and after one that gained little.
AFTER_GAIN = 2
AFTER_SMALL_GAIN = 6


def with_abstractions(relay: Relay, analysis: Analysis, dead_ends_only: bool = False) -> Iterator[int]:
    """It pauses often, and yields its lower bound."""
    search = analysis.search(Admissible())
    for work in growing(search, analysis, dead_ends_only):
        while work > 0:
            work -= relay.run(search, analysis.operators)
            yield search.lower_bound
        yield search.lower_bound
    while True:
        relay.run(search, analysis.operators)
        yield search.lower_bound


def growing(search: AStar, analysis: Analysis, dead_ends_only: bool) -> Iterator[int]:
    """Gives the search better heuristics until memory runs short. Each pause says how much to search in it."""
    yield 1
    task, budget, allowed = analysis.task, analysis.budget, analysis.mutexes.allowed
    random = Random(0)
    work = FIRST_ROUND + FIRST_ROUND_PER_OPERATOR * task.operator_count
    try:
        variables = Variables(task, Cover(task, analysis.groups, allowed, budget).sets, allowed, budget)
        growth = Growth(variables, budget, dead_ends_only, analysis.without)
        while True:
            count = search.states.count  # the newer half is most like the states still to come
            nodes = [0, *random.sample(range(count // 2, count), min(SAMPLES, count // 2))]
            for _ in growth.improve(map(search.facts_of, nodes), min(work, LONGEST_GROWTH)):
                yield 0
            search.heuristic = growth.heuristic
            yield work * (AFTER_GAIN if growth.gain > SMALL_GAIN else AFTER_SMALL_GAIN)
            work = int(work * STEP)
    except LimitReached as limit:
        if limit.status is not Status.OUT_OF_MEMORY:
            raise
