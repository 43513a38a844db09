"""`Planner.repair` against a fresh default plan, after one change on a grid with two robots.

usage: repair.py [SIDE ORDERS RUNS]

The change comes after a fifth of the plan. All the steps left count as useful, but for those through the blocked door
or on the moved crate. Both sides start from a `Planner` that has made the first plan.
"""

import random
import sys
from collections import Counter
from statistics import fmean, geometric_mean
from time import process_time

import strips

DOMAIN = strips.parse_domain("""(define (domain grid) (:types robot crate cell)
  (:predicates (at ?r - robot ?a - cell) (lies ?c - crate ?a - cell) (holds ?r - robot ?c - crate) (free ?r - robot)
    (door ?a ?b - cell))
  (:action move :parameters (?r - robot ?a ?b - cell) :precondition (and (at ?r ?a) (door ?a ?b))
    :effect (and (not (at ?r ?a)) (at ?r ?b)))
  (:action pick :parameters (?r - robot ?c - crate ?a - cell) :precondition (and (at ?r ?a) (lies ?c ?a) (free ?r))
    :effect (and (not (lies ?c ?a)) (not (free ?r)) (holds ?r ?c)))
  (:action drop :parameters (?r - robot ?c - crate ?a - cell) :precondition (and (at ?r ?a) (holds ?r ?c))
    :effect (and (not (holds ?r ?c)) (lies ?c ?a) (free ?r))))""")


def scenario(side, orders, change, rng):
    cells = {f"c{x}-{y}": (x, y) for x in range(side) for y in range(side)}
    names, crates = list(cells), [f"k{number}" for number in range(orders + 1)]
    near = [(a, f"c{x + i}-{y + j}") for a, (x, y) in cells.items() for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    init = [f"(door {a} {b})" for a, b in near if b in cells] + [f"(lies {c} {rng.choice(names)})" for c in crates]
    init += [atom for robot in ("r1", "r2") for atom in (f"(at {robot} {rng.choice(names)})", f"(free {robot})")]
    *goal, extra = [f"(lies {crate} {rng.choice(names)})" for crate in crates]
    objects = {"r1": "robot", "r2": "robot"} | dict.fromkeys(crates, "crate") | dict.fromkeys(names, "cell")
    problem = strips.build_problem(DOMAIN, objects=objects, init=init, goal=goal)
    planner = strips.Planner(problem)
    plan = planner.solve(threads=1).plan
    state, left = strips.successor(problem, None, plan[: len(plan) // 5]), plan[len(plan) // 5 :]
    if change == "new goal":
        return planner, left, left, state, [*goal, extra]
    if change == "blocked door":
        _, a, b = rng.choice([step.args for step in left if step.action == "move"])
        state -= [f"(door {a} {b})", f"(door {b} {a})"]
        return planner, left, [step for step in left if {*step.args[1:]} != {a, b}], strips.state(problem, state), None
    _, crate, a = rng.choice(
        [s.args for s in left if s.action == "pick" and f"(lies {s.args[1]} {s.args[2]})" in state]
    )
    state = state - [f"(lies {crate} {a})"] | [f"(lies {crate} {rng.choice(names)})"]
    return planner, left, [step for step in left if crate not in step.args], strips.state(problem, state), None


def timed(call, *arguments):
    started = process_time()
    return call(*arguments, threads=1).plan, process_time() - started


def measure(side, orders, runs):
    for change in ("new goal", "blocked door", "moved crate"):
        rows = []
        for seed in range(runs):
            planner, old, useful, state, goal = scenario(side, orders, change, random.Random(seed))
            (mended, seconds), (fresh, afresh) = (
                timed(planner.repair, old, state, goal),
                timed(planner.solve, state, goal),
            )
            kept = [(Counter(useful) & Counter(plan)).total() / len(useful) for plan in (mended, fresh)]
            rows.append((*kept, mended.cost / fresh.cost, seconds, afresh))
        kept, fresh_kept, cost, seconds, afresh = zip(*rows, strict=True)
        print(
            f"{side}x{side}, {orders} orders, {change:12}  kept {fmean(kept):4.0%} (worst {min(kept):4.0%},"
            f" afresh {fmean(fresh_kept):4.0%})  cost {geometric_mean(cost):.2f} (worst {max(cost):.2f})"
            f"  {fmean(seconds) * 1e3:6.1f} ms, afresh {fmean(afresh) * 1e3:6.1f} ms: {sum(afresh) / sum(seconds):.1f}x"
        )


if __name__ == "__main__":
    for size in [map(int, sys.argv[1:])] if sys.argv[1:] else [(8, 6, 20), (15, 20, 5), (25, 30, 2)]:
        measure(*size)
