"""Times the readers on the examples and on generated tasks: python dev.py python benchmarks/reading.py [FACTS]

It uses only public names, so an earlier release can run it too.
"""

import resource
import sys
import tempfile
import time
import timeit
from pathlib import Path

from strips import load, parse, parse_domain, state, validate

EXAMPLES = Path(__file__).parents[1] / "examples"

DOMAIN = """(define (domain blocks) (:requirements :strips :typing) (:types block)
  (:predicates (on ?x ?y - block) (on-table ?x - block) (clear ?x - block) (holding ?x - block) (hand-empty))
  (:action pick-up :parameters (?x - block) :precondition (and (clear ?x) (on-table ?x) (hand-empty))
    :effect (and (holding ?x) (not (clear ?x)) (not (on-table ?x)) (not (hand-empty))))
  (:action put-down :parameters (?x - block) :precondition (holding ?x)
    :effect (and (clear ?x) (on-table ?x) (hand-empty) (not (holding ?x))))
  (:action stack :parameters (?x ?y - block) :precondition (and (holding ?x) (clear ?y))
    :effect (and (on ?x ?y) (clear ?x) (hand-empty) (not (holding ?x)) (not (clear ?y))))
  (:action unstack :parameters (?x ?y - block) :precondition (and (on ?x ?y) (clear ?x) (hand-empty))
    :effect (and (holding ?x) (clear ?y) (not (on ?x ?y)) (not (clear ?x)) (not (hand-empty)))))"""


def problem_lines(blocks, pairs, goals):
    yield f"(define (problem tower) (:domain blocks)\n(:objects {' '.join(f'b{i}' for i in range(blocks))} - block)\n"
    yield "(:init (hand-empty) (clear b0) (on-table b6)\n"
    yield from (f"  (on b{above} b{below})\n" for above, below in pairs)
    yield f")\n(:goal (and {' '.join(f'(on b{i + 1} b{i})' for i in range(goals))})))\n"


def time_small():
    text, domain = "".join(problem_lines(7, [(i, i + 1) for i in range(6)], 6)), parse_domain(DOMAIN)
    problem, plan = parse(domain, text), "(unstack b0 b1)\n(stack b0 b1)\n" * 10
    delivery = [(EXAMPLES / "delivery" / name).read_text() for name in ("domain.pddl", "problem.pddl")]
    monkey = (EXAMPLES / "monkey.strips").read_text()
    for name, job in {
        "domain and 7 blocks": lambda: parse(DOMAIN, text),
        "7 blocks, domain already read": lambda: parse(domain, text),
        "delivery, with cost functions": lambda: parse(*delivery),
        "monkey, in notation": lambda: parse(monkey),
        "20-step plan, validated": lambda: validate(problem, plan),
        "state of one atom": lambda: state(problem, ["On(B0, B1)"]),
    }.items():
        print(f"{name:32}{min(timeit.repeat(job, number=200, repeat=7)) / 200 * 1e6:9.1f} µs")


def time_large(facts, blocks):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "problem.pddl")
        with path.open("w") as file:
            file.writelines(problem_lines(blocks, ((i % blocks, i // 1000) for i in range(facts)), 6))
        start = time.perf_counter()
        problem = load(parse_domain(DOMAIN), path)
        seconds, megabytes = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(problem.init):,} facts over {blocks:,} objects: {seconds:.2f} s, peak {megabytes:.0f} MB")


if __name__ == "__main__":
    facts = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    time_small()
    time_large(facts, max(1000, facts // 1000))
    time_large(facts, facts)
