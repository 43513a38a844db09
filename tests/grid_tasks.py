"""Mid-sized tasks: robots that carry boxes about a grid."""

import random

import strips

DOMAIN = """(define (domain carry) (:requirements :typing :action-costs) (:types robot box cell)
  (:predicates (at ?r - robot ?c - cell) (on ?b - box ?c - cell) (holds ?r - robot ?b - box) (free ?r - robot)
    (next ?a ?b - cell))
  (:functions (total-cost) (far ?a ?b - cell))
  (:action move :parameters (?r - robot ?a ?b - cell) :precondition (and (at ?r ?a) (next ?a ?b))
    :effect (and (not (at ?r ?a)) (at ?r ?b) (increase (total-cost) (far ?a ?b))))
  (:action take :parameters (?r - robot ?b - box ?c - cell) :precondition (and (at ?r ?c) (on ?b ?c) (free ?r))
    :effect (and (not (on ?b ?c)) (not (free ?r)) (holds ?r ?b) (increase (total-cost) 1)))
  (:action put :parameters (?r - robot ?b - box ?c - cell) :precondition (and (at ?r ?c) (holds ?r ?b))
    :effect (and (on ?b ?c) (free ?r) (not (holds ?r ?b)) (increase (total-cost) 1))))"""

LOADS = """(define (domain carry) (:requirements :typing :action-costs) (:types robot box cell load)
  (:predicates (at ?r - robot ?c - cell) (on ?b - box ?c - cell) (holds ?r - robot ?b - box)
    (bears ?r - robot ?n - load) (more ?n ?m - load) (next ?a ?b - cell))
  (:functions (total-cost) (far ?a ?b - cell))
  (:action move :parameters (?r - robot ?a ?b - cell) :precondition (and (at ?r ?a) (next ?a ?b))
    :effect (and (not (at ?r ?a)) (at ?r ?b) (increase (total-cost) (far ?a ?b))))
  (:action take :parameters (?r - robot ?b - box ?c - cell ?n ?m - load)
    :precondition (and (at ?r ?c) (on ?b ?c) (bears ?r ?n) (more ?n ?m))
    :effect (and (not (on ?b ?c)) (not (bears ?r ?n)) (bears ?r ?m) (holds ?r ?b) (increase (total-cost) 1)))
  (:action put :parameters (?r - robot ?b - box ?c - cell ?n ?m - load)
    :precondition (and (at ?r ?c) (holds ?r ?b) (bears ?r ?m) (more ?n ?m))
    :effect (and (on ?b ?c) (not (bears ?r ?m)) (bears ?r ?n) (not (holds ?r ?b)) (increase (total-cost) 1))))"""


def carrying(seed, side=8, boxes=8, robots=2, loads=False):
    """Each robot has one hand and each move costs 1. With `loads`, it bears three boxes and distances differ."""
    rng = random.Random(seed)
    cells = {(x, y): f"c{x}-{y}" for x in range(side) for y in range(side)}
    names, init = list(cells.values()), []
    for (x, y), here in cells.items():
        for there in filter(None, (cells.get((x + 1, y)), cells.get((x, y + 1)))):
            far = rng.randint(1, 9) if loads else 1
            init += [f"(next {a} {b}) (= (far {a} {b}) {far})" for a, b in ((here, there), (there, here))]
    for n in range(robots):
        init += [f"(at r{n} {rng.choice(names)})", f"(bears r{n} n0)" if loads else f"(free r{n})"]
    init += [f"(on b{n} {rng.choice(names)})" for n in range(boxes)]
    init += [f"(more n{n} n{n + 1})" for n in range(3 * loads)]
    goal = [f"(on b{n} {rng.choice(names)})" for n in range(boxes)]
    objects = [*(f"r{n} - robot" for n in range(robots)), *(f"b{n} - box" for n in range(boxes))]
    objects += [*(f"{name} - cell" for name in names), *(f"n{n} - load" for n in range(4 * loads))]
    return strips.parse(
        LOADS if loads else DOMAIN,
        f"""(define (problem p) (:domain carry) (:objects {" ".join(objects)}) (:init {" ".join(init)})
            (:goal (and {" ".join(goal)})) (:metric minimize (total-cost)))""",
    )
