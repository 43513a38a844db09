"""Checks every engine against brute force, on fresh seeds, for as long as it is asked to.

    python dev.py --checked python tests/soak.py SECONDS [FIRST_SEED]

A tiny task is solved before a thread starts or a second member joins, so most seeds run on a hurried timetable.
"""

import random
import sys
import time
import traceback
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from random_tasks import STRIPS, brute_force, random_problem
from test_planner_queries import check as check_query
from test_planner_queries import queries

import strips
from strips import Status
from strips.planner import ENGINES
from strips.search.recipes import TIMETABLES

ENOUGH_WORK = 30_000_000  # for an incomplete engine, which might go on for ever


def hurry(slot, joins, work):
    recipes = [each if each.work == float("inf") else each.but(work=work, work_per_size=0) for each in slot.recipes]
    return slot._replace(recipes=tuple(recipes), joins=slot.joins and joins, joins_per_size=0)


@contextmanager
def hurried(rng):
    """Epochs of a few expansions, threads from the start, and every member and analysis due almost at once."""
    epoch = rng.choice((1, 300, 3000))
    timetables = {
        stage: tuple(hurry(slot, rng.randrange(4 * epoch), 20 * epoch) for slot in timetable)
        for stage, timetable in TIMETABLES.items()
    }
    pace = rng.randrange(2)
    settings = {
        "search.portfolio.SHORTEST_EPOCH": epoch,
        "search.portfolio.THREADS_PAY_FROM": 0,
        "planner.lifting.lifted_pace": lambda work, optimal: pace * work,
    }
    with ExitStack() as stack:
        stack.enter_context(patch.dict(TIMETABLES, timetables))
        for name, value in settings.items():
            stack.enter_context(patch(f"strips.{name}", value))
        yield


def judge(problem, best, result, complete=True):
    if result.status is Status.NOT_FOUND and not complete:
        return
    assert result.status is (Status.UNSOLVABLE if best is None else Status.SOLVED), result.status
    if best is not None:
        assert strips.validate(problem, result.plan).cost == result.plan.cost >= best
        assert not result.optimal or result.plan.cost == best
        assert (result.lower_bound or 0) <= best


def check_modes(problem, best, seed):
    for optimal in (False, True):
        one, two = (strips.solve(problem, optimal=optimal, threads=threads, seed=seed) for threads in (1, 2))
        judge(problem, best, two)
        assert (one.status, one.plan) == (two.status, two.plan)
        assert two.optimal or not optimal or best is None
    results = list(strips.improve(problem, threads=2, seed=seed))
    for result in results:
        judge(problem, best, result)
    assert results[-1].optimal or best is None


def check_engines(problem, best, seed):
    for engine, summary in ENGINES.items():
        complete = "incomplete" not in summary
        try:
            result = strips.solve(
                problem, engine=engine, threads=2, seed=seed, work_limit=None if complete else ENOUGH_WORK
            )
        except strips.UnsupportedError:
            assert engine in ("lifted", "means-ends", "regression")
        else:
            judge(problem, best, result, complete)


def check_seed(seed):
    rng = random.Random(seed)
    problem = random_problem(seed, **rng.choice(({}, {}, STRIPS, STRIPS | {"negation": True, "costs": True})))
    best = brute_force(problem)
    check_modes(problem, best, seed)
    with hurried(rng):
        check_modes(problem, best, seed)
        check_engines(problem, best, seed)
        planner = strips.Planner(problem)
        for fresh, query in queries(problem, rng, 2):
            check_query(planner, fresh, query | {"threads": 2}, optimal=rng.random() < 0.5)


def main(seconds, first):
    deadline, seed, faults = time.monotonic() + seconds, first, 0
    print(f"from seed {first}", flush=True)
    while time.monotonic() < deadline:
        try:
            check_seed(seed)
        except Exception:
            faults += 1
            print(f"seed {seed}: {traceback.format_exc()}", flush=True)
        seed += 1
    print(f"{seed - first} seeds, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else random.randrange(10**9)))
