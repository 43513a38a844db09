"""Times reading and grounding for each task of a suite, in one process.

python benchmarks/grounding.py SUITE.tsv [WORD...]     only the tasks whose path has one of the words
"""

import sys
from pathlib import Path
from time import perf_counter

import strips
from strips.ground.grounding import Grounding
from strips.limits import Limits
from strips.limits.budget import Budget


def measure(domain, task):
    started = perf_counter()
    problem = strips.load(domain, task)
    read = perf_counter()
    budget = Budget(Limits(time_limit=20))
    grounding = Grounding(problem, budget)
    grounded = perf_counter()
    task = grounding.own_task(budget).task
    pruned = perf_counter()
    reached = grounding.graph.operator_count
    return (
        f"{1e3 * (read - started):8.2f} {1e3 * (grounded - read):8.2f} {1e3 * (pruned - grounded):8.2f} "
        f"{budget.work / 1e6:8.2f} {budget.limits.peak_bytes / 2**20:6.1f} {reached:8} {task.operator_count:8} "
        f"{task.effect_condition.count:7} {task.rule_body.count:7} {task.fact_count:7} "
        f"{1e6 * (pruned - read) / max(reached, 1):7.2f}"
    )


def main(suite, *words):
    print(" read ms   ground    prune   Mwork     MB  reached     kept effects   rules   facts   µs/op")
    for line in Path(suite).read_text(encoding="utf-8").splitlines():
        if not words or any(word in line for word in words):
            domain, task = line.split("\t")
            print(measure(Path(suite).parent / domain, Path(suite).parent / task), task, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
