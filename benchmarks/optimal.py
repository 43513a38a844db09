"""What each technique of the optimal search is worth: python benchmarks/optimal.py SUITE.tsv [WORK] [TECHNIQUE...]

It solves the suite with everything, and then without each technique in turn, within WORK units a task
(default 2e9, about 2 s). Work is counted, not timed, so the figures are the same on any machine. A ratio is
the geometric mean over the tasks that either run solves, an unsolved one counting as the limit.
"""

import sys
from contextlib import suppress
from pathlib import Path
from statistics import geometric_mean

import strips
from strips.ground.grounding import Grounding
from strips.limits.budget import Budget
from strips.search.optimal import OptimalSearch

TECHNIQUES = ("h2", "symmetries", "stubborn-sets", "lmcut", "abstractions", "small-patterns", "large-patterns")
HARD = 100_000_000  # work, on either side


def ground_tasks(suite):
    for line in suite.read_text(encoding="utf-8").splitlines():
        problem = strips.load(*(suite.parent / name for name in line.split("\t")))
        yield Grounding(problem, Budget()).query(Budget()).task


def work_to_solve(task, limit, without):
    budget = Budget(work_limit=limit)
    with suppress(strips.LimitReached):
        OptimalSearch(task, budget, without).advance(limit)
    return min(budget.work, limit)


def ratio(pairs):
    return f"{geometric_mean(less / full for full, less in pairs):5.2f}x over {len(pairs):2}" if pairs else "-"


def main(suite, limit="2e9", *techniques):
    tasks, limit = list(ground_tasks(Path(suite))), int(float(limit))
    full = [work_to_solve(task, limit, ()) for task in tasks]
    print(f"{'everything':24} solved {sum(work < limit for work in full):2} of {len(tasks)}", flush=True)
    for technique in techniques or TECHNIQUES:
        less = [work_to_solve(task, limit, [technique]) for task in tasks]
        pairs = [pair for pair in zip(full, less, strict=True) if min(pair) < limit]
        hard = [pair for pair in pairs if max(pair) >= HARD]
        solved = sum(work < limit for work in less)
        print(f"without {technique:16} solved {solved:2}, work {ratio(pairs)}, on hard tasks {ratio(hard)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
