"""What each part of a timetable buys: python benchmarks/ablation.py first|optimal|anytime SUITE.tsv [PART...]

Each part of `search/recipes.py` is left out in turn. Effort is counted work, about a nanosecond a unit, so the figures
repeat on any machine. An unsolved task counts as the limit, and start-up as 30 million units.
"""

import argparse
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import geometric_mean

import strips
from strips.ground.grounding import Grounding
from strips.ground.twins import twins
from strips.limits.budget import Budget
from strips.search.recipes import PATTERNS, PRUNING, TIMETABLES, without
from strips.search.session import Search

START_UP = 30_000_000
HARD = 100_000_000
MODES = {
    "first": (
        Search.first,
        [*(slot.name for slot in TIMETABLES["first plan"][1:]), "post-optimisation", "second search"],
    ),
    "optimal": (Search.cheapest, [*PRUNING, "lmcut", "abstractions", *PATTERNS]),
    "anytime": (lambda search: chain(search.first(), search.better()), [slot.name for slot in TIMETABLES["anytime"]]),
}


def ground_tasks(suite):
    for line in suite.read_text(encoding="utf-8").splitlines():
        problem = strips.load(*(suite.parent / name for name in line.split("\t")))
        yield Grounding(problem, Budget()).own_task(Budget()).task, problem


def run(task, problem, mode, work, timetables):
    """The effort, and the plan's cost if the task counts as solved."""
    search = Search(task, Budget(work_limit=work), timetables=timetables)
    search.twins = partial(twins, problem)
    with suppress(strips.LimitReached):
        list(MODES[mode][0](search))
    solved = search.plan is not None and (search.proved or mode != "optimal")
    return min(search.budget.work, work) + START_UP, search.cost if solved else None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("suite", type=Path)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--work", type=float, default=1e9)
    arguments = parser.parse_args()
    mode, work = arguments.mode, int(arguments.work)
    outcomes = [(task, run(*task, mode, work, TIMETABLES)) for task in ground_tasks(arguments.suite)]
    # What the whole timetable cannot solve is left out, which saves most of the time.
    whole = [(task, outcome) for task, outcome in outcomes if outcome[1] is not None]
    print(f"The whole timetable solves {len(whole)} of {len(outcomes)}.\n")
    print("| Without | Of those, solved | Effort | Effort where either needs 0.1 s | Plan cost |\n" + "|---" * 5 + "|")
    for part in arguments.parts or MODES[mode][1]:
        pairs = [(run(*task, mode, work, without(TIMETABLES, part)), full) for task, full in whole]
        effort = geometric_mean(less[0] / full[0] for less, full in pairs)
        hard = [less[0] / full[0] for less, full in pairs if max(less[0], full[0]) > START_UP + HARD]
        cost = geometric_mean(less[1] / full[1] for less, full in pairs if less[1] and full[1])
        solved = sum(less[1] is not None for less, _ in pairs)
        print(f"| {part} | {solved} | {effort:.2f}x | {geometric_mean(hard or [1]):.2f}x | {cost:.2f}x |", flush=True)


if __name__ == "__main__":
    main()
