"""Numbers on tasks of our own: python benchmarks/numeric.py [--peers-in VENV]

A grid with two robots and batteries, as a whole process beside Kairos if it is installed; then times inside Python.
"""

import argparse
import sys
import tempfile
from itertools import product
from pathlib import Path
from random import Random
from timeit import repeat

from planners import Strips, installed_peers
from race import run

import strips

DOMAIN = """(define (domain couriers) (:requirements :typing :numeric-fluents) (:types robot cell item)
  (:predicates (at ?r - robot ?c - cell) (in ?i - item ?c - cell) (on ?i - item ?r - robot) (next ?a ?b - cell)
    (socket ?c - cell))
  (:functions (battery ?r - robot) (load ?r - robot) (weight ?i - item) (drain ?a ?b - cell))
  (:action move :parameters (?r - robot ?a ?b - cell)
    :precondition (and (at ?r ?a) (next ?a ?b) (>= (battery ?r) (drain ?a ?b)))
    :effect (and (not (at ?r ?a)) (at ?r ?b) (decrease (battery ?r) (drain ?a ?b))))
  (:action charge :parameters (?r - robot ?c - cell) :precondition (and (at ?r ?c) (socket ?c) (< (battery ?r) 100))
    :effect (assign (battery ?r) 100))
  (:action lift :parameters (?r - robot ?i - item ?c - cell)
    :precondition (and (at ?r ?c) (in ?i ?c) (<= (+ (load ?r) (weight ?i)) 5))
    :effect (and (not (in ?i ?c)) (on ?i ?r) (increase (load ?r) (weight ?i))))
  (:action drop :parameters (?r - robot ?i - item ?c - cell) :precondition (and (at ?r ?c) (on ?i ?r))
    :effect (and (in ?i ?c) (not (on ?i ?r)) (decrease (load ?r) (weight ?i)))))"""
TOLLS = """(define (domain tolls) (:predicates (at ?a) (next ?a ?b)) (:functions (total-cost) (toll ?a ?b))
  (:action move :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b)))))"""


def grid(side):
    cells = {place: "c{}-{}".format(*place) for place in product(range(side), repeat=2)}
    pairs = [(a, b) for x, y in cells for a, b in [((x, y), (x + 1, y)), ((x, y), (x, y + 1))] if b in cells]
    return list(cells.values()), [(cells[a], cells[b]) for pair in pairs for a, b in (pair, pair[::-1])]


def couriers(side, robots, items, seed, drains=(2, 3, 4)):
    random, (cells, ways) = Random(seed), grid(side)
    init = [f"(next {a} {b}) (= (drain {a} {b}) {random.choice(drains)})" for a, b in ways]
    init += [f"(socket {cell})" for cell in [cells[0], *random.sample(cells, side * side // 100)]]
    init += [
        f"(at r{r} {cells[0]}) (= (battery r{r}) {random.randint(0, 100)}) (= (load r{r}) 0)" for r in range(robots)
    ]
    init += [f"(in i{i} {random.choice(cells)}) (= (weight i{i}) {random.randint(1, 3)})" for i in range(items)]
    goal = [f"(in i{i} {random.choice(cells)})" for i in range(items)]
    objects = [
        *cells,
        "- cell",
        *(f"r{r}" for r in range(robots)),
        "- robot",
        *(f"i{i}" for i in range(items)),
        "- item",
    ]
    return f"""(define (problem p) (:domain couriers) (:objects {" ".join(objects)}) (:init {" ".join(init)})
      (:goal (and {" ".join(goal)})))"""


def tolls(side):
    random, (cells, ways) = Random(0), grid(side)
    init = " ".join(f"(next {a} {b}) (= (toll {a} {b}) {random.randint(1, 9)})" for a, b in ways)
    return f"""(define (problem p) (:domain tolls) (:objects {" ".join(cells)}) (:init (at {cells[0]}) {init})
      (:goal (at {cells[-1]})) (:metric minimize (total-cost)))"""


def milliseconds(job):
    return 1000 * min(repeat(job, number=1, repeat=30))


def whole_processes(planners):
    with tempfile.TemporaryDirectory() as folder:
        domain, problem = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")
        domain.write_text(DOMAIN, encoding="utf-8")
        for seed in range(5):
            problem.write_text(couriers(10, 2, 10, seed), encoding="utf-8")
            rows = {name: run(planner, domain, problem, 10, 3) for name, planner in planners.items()}
            shown = [f"{name} {row['seconds']:.3f} s, cost {row.get('cost')}" for name, row in rows.items()]
            print(f"10 by 10 grid, 2 robots, 10 items, seed {seed}:", "; ".join(shown))


def inside_python():
    small = strips.parse(DOMAIN, couriers(3, 1, 2, 0))
    print(f"3 by 3 grid, 1 robot, 2 items: {milliseconds(lambda: strips.solve(small)):.2f} ms")
    for name, problem, values in (
        ("the same, with another battery", small, {"(battery r0)": 7}),
        ("900 cells, with another toll", strips.parse(TOLLS, tolls(30)), {"(toll c0-0 c0-1)": 12}),
    ):
        planner = strips.Planner(problem)
        same, changed = milliseconds(planner.solve), milliseconds(lambda: planner.solve(values=values))  # noqa: B023
        print(f"Planner, {name}: {changed:.2f} ms, {changed / same:.2f} times a query without")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers-in", type=Path, default=Path(sys.prefix), metavar="VENV")
    peers = installed_peers(parser.parse_args().peers_in.absolute())
    whole_processes({"strips": Strips()} | {name: peers[name] for name in peers.keys() & {"kairos"}})
    inside_python()
