"""Robots that can move side by side, for the tests of execution."""

import strips


def fleet(robots, length, battery=None):
    """Each robot drives down a lane of its own."""
    fuel = ("(>= (fuel ?r) 2)", "(decrease (fuel ?r) 2)") if battery else ("", "")
    domain = f"""(define (domain d) (:predicates (at ?r ?x) (road ?x ?y)) (:functions (fuel ?r))
      (:action go :parameters (?r ?x ?y) :precondition (and (at ?r ?x) (road ?x ?y) {fuel[0]})
        :effect (and (at ?r ?y) (not (at ?r ?x)) {fuel[1]}))
      {"(:action charge :parameters (?r) :effect (increase (fuel ?r) 4))" if battery else ""})"""
    names, places = [f"r{i}" for i in range(robots)], [f"p{i}" for i in range(length + 1)]
    init = [f"(at {r} p0) (= (fuel {r}) {battery or 0})" for r in names] + [
        f"(road p{i} p{i + 1})" for i in range(length)
    ]
    goal = " ".join(f"(at {r} p{length})" for r in names)
    text = f"""(define (problem p) (:domain d) (:objects {" ".join(names + places)})
      (:init {" ".join(init)}) (:goal (and {goal})))"""
    return strips.parse(domain, text), [f"(go {r} p{i} p{i + 1})" for r in names for i in range(length)]
