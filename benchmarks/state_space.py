"""`StateSpace` beside pymimir, one thread each, in CPU time: whole spaces, a Python heuristic, FF, and random walks.

python benchmarks/state_space.py TASKS --peers-in VENV     TASKS is the folder with the competitions' domains
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

SMALL = "blocks/8", "gripper/prob05", "miconic/s7-0", "sokoban-opt08-strips/p07"
LARGER = "blocks/probBLOCKS-10-2", "gripper/prob09", "miconic/s14-1"
EIGHT_BLOCKS = f"""(define (problem eight) (:domain blocks) (:objects {" ".join("abcdefgh")})
  (:init (handempty) {" ".join(f"(ontable {x}) (clear {x})" for x in "abcdefgh")})
  (:goal (and {" ".join(f"(on {x} {y})" for x, y in zip("abcdefg", "bcdefgh", strict=True))})))"""
EVALUATIONS, STEPS = 100_000, 30_000


class Ours:
    def __init__(self, domain, problem):
        import numpy  # noqa: F401 - so that importing it is not timed

        import strips

        self.make, self.problem = strips.StateSpace, strips.load(domain, problem)

    def prepare(self):
        self.space = self.make(self.problem)
        self.initial, self.ff = self.space.initial, self.space.heuristic("ff")

    def explore(self):
        return len(self.make(self.problem).explore().states)

    def search(self, heuristic):
        self.space.search(heuristic, work_limit=EVALUATIONS * 500)

    def step(self, state, choose):
        indices = self.space.applicable(state)
        return self.space.successor(state, choose(indices)) if indices else self.initial

    def walks(self):
        return self.space.walks(STEPS // 10, 100, 1).size


class Mimir:
    def __init__(self, domain, problem):
        import pymimir

        self.mimir, self.files = pymimir, (Path(domain), Path(problem))

    def prepare(self):
        self.problem = self.mimir.Problem(self.mimir.Domain(self.files[0]), self.files[1], "grounded")
        self.initial, self.ff = self.problem.get_initial_state(), self.mimir.FFHeuristic(self.problem).compute_value

    def explore(self):
        problem = self.mimir.Problem(self.mimir.Domain(self.files[0]), self.files[1], "grounded")
        return self.mimir.StateSpaceSampler.new(problem, symmetry_pruning=False).num_states()

    def search(self, heuristic):
        class Trivial(self.mimir.Heuristic):
            def compute_value(self, state, goal=None):
                return heuristic(state)

            def get_preferred_actions(self):
                return set()

        self.mimir.gbfs_eager(self.problem, self.initial, Trivial(), max_num_states=EVALUATIONS)

    def step(self, state, choose):
        actions = state.generate_applicable_actions()
        return choose(actions).apply(state) if actions else self.initial

    def walks(self):
        return len(walk(self))


def walk(side):
    states, choose = [side.initial], random.Random(1).choice
    for _ in range(STEPS):
        states.append(side.step(states[-1], choose))
    return states


def evaluations(side):
    calls = []
    side.search(lambda _: calls.append(None) or 1.0)
    return len(calls)


def measure(name, work, domain, problem):
    """In a process of its own, for the sake of the memory figure."""
    side = {"ours": Ours, "mimir": Mimir}[name](domain, problem)
    if work != "explore":
        side.prepare()
    states = walk(side) if work == "ff" else []
    jobs = {
        "explore": side.explore,
        "search": lambda: evaluations(side),
        "ff": lambda: len(list(map(side.ff, states))),
        "loop": lambda: len(walk(side)),
        "walks": side.walks,
    }
    start = process_time()
    count = jobs[work]()
    rate, megabytes = count / (process_time() - start), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps([count, rate, megabytes]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--peers-in", type=Path, required=True, metavar="VENV")
    parser.add_argument("--only", nargs="+", default=["explore", "search", "ff", "loop", "walks"])
    arguments = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy's idle threads spin for a while, and count as CPU time
    folder = tempfile.TemporaryDirectory()
    print(f"{'':44}{'count':>10}{'ours /s':>12}{'pymimir /s':>12}{'ratio':>7}{'MB':>7}{'its MB':>7}")
    for work in arguments.only:
        for task in SMALL if work == "explore" else LARGER:
            problem = arguments.tasks / f"{task}.pddl"
            if task == "blocks/8":
                problem = Path(folder.name, "eight.pddl")
                problem.write_text(EIGHT_BLOCKS)
            files = arguments.tasks / task.split("/")[0] / "domain.pddl", problem
            (count, ours, memory), (_, theirs, their_memory) = (
                json.loads(subprocess.check_output([python, __file__, name, work, *files]).splitlines()[-1])
                for name, python in (("ours", sys.executable), ("mimir", arguments.peers_in / "bin/python"))
            )
            figures = f"{count:10,}{ours:12,.0f}{theirs:12,.0f}{ours / theirs:7.1f}{memory:7.0f}{their_memory:7.0f}"
            print(f"{work:8}{task:36}{figures}", flush=True)


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:2] in (["ours"], ["mimir"]) else main()
