"""Files to plan inside one Python process.

in_process.py SUITE.tsv PEER_PYTHON    the best of five, against Kairos's Python API
in_process.py SUITE.tsv                two threads against one, on the tasks that take one thread 0.5 to 5 s
in_process.py SUITE.tsv --optimal      the same for proofs, on the tasks that take 1 to 5 s
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter
from timeit import repeat

import strips

KAIROS = """
import json, sys, timeit, kairos
def solve(domain, problem):
    domain = kairos.parse_domain(open(domain).read())
    problem = kairos.parse_problem(open(problem).read(), domain)
    assert kairos.Planner().solve(problem, anytime=False, threads=1, timeout=2).status == kairos.Status.SOLVED
def best(files):
    try:
        return min(timeit.repeat(lambda: solve(*files), number=1, repeat=5))
    except Exception:
        return None
print(json.dumps([best(files) for files in json.load(sys.stdin)]))
"""


def best_of_five(files):
    return min(repeat(lambda: strips.solve(strips.load(*files), threads=1), number=1, repeat=5))


def against_kairos(tasks, peer):
    theirs = json.loads(subprocess.check_output([peer, "-c", KAIROS], input=json.dumps(tasks), text=True))
    pairs = [(best_of_five(files), seconds) for files, seconds in zip(tasks, theirs, strict=True) if seconds]
    medians = [1000 * median(column) for column in zip(*pairs, strict=True)]
    print(f"median of {len(pairs)} tasks that both solve: strips {medians[0]:.2f} ms, Kairos {medians[1]:.2f} ms")
    print(f"geometric mean: {geometric_mean(peer / own for own, peer in pairs):.2f}x")


def timed(files, threads, optimal):
    started = perf_counter()
    result = strips.solve(strips.load(*files), threads=threads, optimal=optimal, time_limit=5)
    return perf_counter() - started, result.plan if result.optimal or not optimal else None


def two_threads(tasks, optimal):
    gains = []
    for files in tasks:
        seconds, plan = timed(files, 1, optimal)
        if plan is not None and seconds >= (1 if optimal else 0.5):
            sooner, same = timed(files, 2, optimal)
            assert same == plan
            gains.append(seconds / sooner)
            print(f"{Path(files[1]).parent.name:40} {seconds:.2f} s  {gains[-1]:.2f}x")
    print(f"geometric mean: {geometric_mean(gains):.2f}x over {len(gains)} tasks, with the same plans")


if __name__ == "__main__":
    suite = Path(sys.argv[1])
    lines = suite.read_text(encoding="utf-8").splitlines()
    listed = [[str(suite.parent / name) for name in line.split("\t")] for line in lines]
    if sys.argv[2:] in ([], ["--optimal"]):
        two_threads(listed, "--optimal" in sys.argv)
    else:
        against_kairos(listed, sys.argv[2])
