"""How seeded simulated missions end when a fifth of all steps fail, and how the monitor's time grows with the plan.

usage: missions.py [RUNS]    (default: 100)
"""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from time import process_time

import strips

EXAMPLES = Path(__file__).parents[1] / "examples"


def endings(name, files, run, runs):
    problem = strips.load(*[EXAMPLES / name / file for file in files])
    script = (EXAMPLES / name / "script.txt").read_text(encoding="utf-8")
    for silent in (False, True):
        counts, started = Counter(), process_time()
        for seed in range(runs):
            robot = strips.Simulator(problem, script, failure_rate=0.2, seed=seed, silent=silent)
            outcome = run(problem, robot)
            assert outcome.reached == robot.world.holds(problem.goal)
            counts[outcome.status.value] += 1
        each = (process_time() - started) / runs * 1000
        print(f"{name}, {'silent' if silent else 'reported'} failures: {dict(counts)}, {each:.1f} ms a run")


def side_by_side(problem, robot, **options):
    return asyncio.run(strips.execute_async(problem, robot, **options))


class Blind:
    def perform(self, step):
        return True

    def observe(self):
        return strips.Observation()


def follow(problem, plan):
    monitor, state = strips.Monitor(problem, plan), None
    while step := monitor.next(state).step:
        state = strips.successor(problem, state, step)
    return True


def independent_steps(count):
    domain = strips.build_domain(predicates=["(done ?x)"], actions=[strips.action("do", "?x", add="(done ?x)")])
    names = [f"o{number}" for number in range(count)]
    problem = strips.build_problem(domain, objects=names, init=[], goal=[f"(done {name})" for name in names])
    plan, times = [f"(do {name})" for name in names], []
    for label, call in (
        ("next and successor", lambda: follow(problem, plan)),
        ("execute, partial observations", lambda: strips.execute(problem, Blind(), plan=plan)),
        ("execute, simulator", lambda: strips.execute(problem, strips.Simulator(problem), plan=plan)),
        ("execute_async, simulator", lambda: side_by_side(problem, strips.Simulator(problem), plan=plan)),
    ):
        started = process_time()
        assert call()
        times.append(f"{label} {process_time() - started:.2f} s")
    print(f"{count} independent steps: {'; '.join(times)}")


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 100
    endings("shakey-run", ["world.strips"], strips.execute, runs)
    endings("warehouse-run", ["domain.pddl", "problem.pddl"], side_by_side, runs)
    for count in (1000, 4000, 16000):
        independent_steps(count)
