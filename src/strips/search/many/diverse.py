"""Plans with few steps in common: each search for a first plan is steered away from the steps that were used before."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count

from strips.search.many.cheapest import Cheapest
from strips.search.many.paths import UNORDERED
from strips.search.session import Search
from strips.search.toolkit import HEAVIEST
from strips.tables.vectors import Ints

PATIENCE = 8  # searches in a row that find nothing new
PENALTY = 6  # for each use, beside a weight of 1


def diverse(first: Search, most: int) -> Iterator[list[int]]:
    """No two have the same multiset of steps. When steering finds no more, the rest come cheapest first."""
    task, budget, threads = first.task, first.budget, first.portfolio.threads
    given: set[tuple[int, ...]] = set()
    uses: Counter[int] = Counter()
    failures = 0
    for seed in count(first.seed):
        with closing(Search(task, budget, threads, seed)) as search:
            search.toolkit = first.toolkit
            plan = search.until_plan(search.timetable("first plan"))
        if plan is None and search.proved:
            return
        failures += 1
        if plan is not None and search.cost <= most and tuple(sorted(plan)) not in given:
            failures = 0
            given.add(tuple(sorted(plan)))
            yield plan
        if failures == PATIENCE:
            break
        uses.update(set(plan or ()))
        scale = min(PENALTY, (HEAVIEST - 1) / max(uses.values(), default=1))
        first.toolkit.weights = Ints(budget, [1 + int(scale * uses[o]) for o in range(task.operator_count)])
    for _, plan in Cheapest(first, UNORDERED, most).plans():
        if tuple(sorted(plan)) not in given:
            yield plan
