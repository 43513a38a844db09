from numeric_tasks import numeric_problem
from random_tasks import reachable
from state_spaces import spaces

import strips
from strips.ground.grounding import Grounding
from strips.ground.mutexes.groups import find_groups
from strips.limits.budget import Budget

HAND = """(define (domain hand) (:predicates (at ?b ?r) (held ?b) (free) (lit))
  (:action pick :parameters (?b ?r) :precondition (and (at ?b ?r) (free))
    :effect (and (held ?b) (not (at ?b ?r)) (not (free))))
  (:action drop :parameters (?b ?r) :precondition (held ?b) :effect (and (at ?b ?r) (free) (not (held ?b))))
  (:action light :effect (lit))
  %s)"""
PROBLEM = """(define (problem p) (:domain hand) (:objects a b) (:init (at a a) (at b a) (free))
  (:goal (and (at a b) (at b b) (lit))))"""


def named_groups(extra="", work=None):
    ground = Grounding(strips.parse(HAND % extra, PROBLEM), Budget()).query(Budget())
    groups = find_groups(ground.task, Budget(), work)
    return {frozenset(str(ground.atom(fact)) for fact in groups.row(row)) for row in range(groups.count)}


PLACES = {frozenset({f"(at {ball} a)", f"(at {ball} b)", f"(held {ball})"}) for ball in "ab"}
HANDS = {frozenset({"(free)", "(held a)", "(held b)"})}


def test_groups_span_predicates():
    assert named_groups() == PLACES | HANDS


def test_a_conditional_effect_may_bring_its_own_witness():
    sweep = "(forall (?b) (when (at ?b ?r) (and (not (at ?b ?r)) (at ?b ?s))))"
    assert named_groups(f"(:action sweep :parameters (?r ?s) :effect {sweep})") == PLACES | HANDS


def test_one_witness_cannot_pay_for_two_effects():
    scatter = "(forall (?s) (when (and (lit) (at ?b ?r)) (and (not (at ?b ?r)) (at ?b ?s))))"
    assert named_groups(f"(:action scatter :parameters (?b ?r) :effect {scatter})") == HANDS


def test_it_gives_up_when_the_work_is_spent():
    assert named_groups(work=0) <= PLACES


def test_no_reachable_state_has_two_facts_of_a_group():
    checked = 0
    for space in spaces():
        groups = find_groups(space.task, Budget())
        for row in range(groups.count):
            checked += 1
            assert all(len(facts.intersection(groups.row(row))) <= 1 for facts in space.states)
    assert checked > 200


def test_groups_hold_in_every_reachable_state_of_a_task_with_numbers():
    found = 0
    for problem in map(numeric_problem, range(25)):
        ground = Grounding(problem, Budget()).query(Budget(), prune=False)
        groups, states = find_groups(ground.task, Budget()), reachable(problem)
        for row in range(groups.count):
            found += 1
            assert all(sum(ground.atom(fact) in state for fact in groups.row(row)) <= 1 for state in states)
    assert found
