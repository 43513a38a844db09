"""strips against the Fast Downward engine, on each example of unified-planning that both support.

python benchmarks/up_engines.py --peers-in VENV     VENV has up-fast-downward, for the same version of Python

Each time is the best of three calls of `planner.solve(problem)`.
"""

import argparse
import sys
from pathlib import Path
from statistics import geometric_mean
from timeit import repeat

from unified_planning.shortcuts import OneshotPlanner, get_environment
from unified_planning.test.examples import get_example_problems

from strips.integrations.up import register


def seconds(planner, problem):
    def solve():
        assert planner.solve(problem).plan is not None

    return min(repeat(solve, number=1, repeat=3))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers-in", type=Path, required=True, metavar="VENV")
    sys.path += map(str, parser.parse_args().peers_in.glob("lib/*/site-packages"))
    get_environment().factory.add_engine("fast-downward", "up_fast_downward", "FastDownwardPDDLPlanner")
    register()
    get_environment().credits_stream = None
    planners, ratios = [OneshotPlanner(name=name) for name in ("strips", "fast-downward")], []
    for name, example in get_example_problems().items():
        if all(planner.supports(example.problem.kind) for planner in planners):
            ours, theirs = (seconds(planner, example.problem) for planner in planners)
            ratios.append(theirs / ours)
            print(f"{name:45}{1000 * ours:7.2f} ms{1000 * theirs:7.1f} ms{ratios[-1]:7.0f}x")
    print(f"{len(ratios)} problems: {geometric_mean(ratios):.0f}x by geometric mean, {min(ratios):.0f}x at least")
