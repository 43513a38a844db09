"""What ground conditions come to: no larger than they need be."""

import pytest

import strips
from strips.ground.grounding import Grounding
from strips.ground.task import DERIVED_FACTS
from strips.limits.budget import Budget

OBJECTS = [f"o{i}" for i in range(6)]
TOGGLES = " ".join(
    f"(:action set-{name} :parameters ({terms}) :effect ({name} {terms}))"
    f"(:action unset-{name} :parameters ({terms}) :effect (not ({name} {terms})))"
    for name, terms in [("p", "?x"), ("q", "?x"), ("r", "?x ?y")]
)


def task_with(condition="(and)", effect="(done)", init="", more=""):
    domain = f"""(define (domain d) (:constants {" ".join(OBJECTS)})
        (:predicates (p ?x) (q ?x) (r ?x ?y) (fixed ?x) (stuck ?x) (done)) {TOGGLES} {more}
        (:action finish :precondition {condition} :effect {effect}))"""
    problem = strips.parse(domain, f"(define (problem p) (:domain d) (:init {init}) (:goal (done)))")
    return Grounding(problem, Budget(work_limit=10_000_000)).own_task(Budget())


def needs(ground):
    task = ground.task
    (finish,) = [operator for operator in range(task.operator_count) if ground.step(operator).action == "finish"]
    return sorted(str(ground.atom(fact)) for fact in task.precondition.row(finish))


def test_a_forall_over_a_static_implication_is_plain_strips():
    ground = task_with("(forall (?x) (imply (fixed ?x) (p ?x)))", init="(fixed o1) (fixed o4)")
    assert ground.task.features() == 0
    assert needs(ground) == ["(p o1)", "(p o4)"]


def test_so_it_is_when_the_atoms_merely_turn_out_never_to_change():
    unstick = "(:action unstick :parameters (?x) :precondition (fixed ?x) :effect (not (stuck ?x)))"
    ground = task_with("(forall (?x) (imply (stuck ?x) (p ?x)))", init="(stuck o2)", more=unstick)
    assert ground.task.features() == 0
    assert needs(ground) == ["(p o2)"]


def test_a_conjunction_of_disjunctions_is_not_multiplied_out():
    pairs = [(x, y) for x in OBJECTS for y in OBJECTS]
    task = task_with(f"(and {' '.join(f'(or (p {x}) (r {x} {y}))' for x, y in pairs)})").task
    assert task.features() == DERIVED_FACTS
    assert task.rule_body.count == 2 * len(pairs)


@pytest.mark.parametrize("shape", ["(exists ({}) (and {}))", "(forall ({}) (or {}))"])
def test_a_chain_of_variables_costs_the_square_of_the_objects_for_each_link(shape):
    links = 25
    variables = " ".join(f"?v{i}" for i in range(links + 1))
    task = task_with(shape.format(variables, " ".join(f"(r ?v{i} ?v{i + 1})" for i in range(links)))).task
    assert 0 < task.rule_body.count <= 2 * links * len(OBJECTS) ** 2


def test_a_long_disjunction_does_not_copy_the_conjunction_around_it():
    atoms = " ".join(f"(r {x} {y})" for x in OBJECTS for y in OBJECTS)
    ground = task_with(f"(and (or {atoms * 30}) {atoms * 30})")  # would exceed the work limit
    assert ground.task.operator_count == len(OBJECTS) ** 2 + 1


def test_equal_disjunctions_share_their_fact():
    other = "(:action other :parameters (?x) :precondition (and (p ?x) (exists (?y) (q ?y))) :effect (done))"
    task = task_with("(exists (?z) (q ?z))", more=other).task
    assert task.rule_body.count == len(OBJECTS)


def test_a_disjunctive_effect_condition_needs_no_derived_fact():
    task = task_with(effect="(when (or (p o0) (q o0)) (done))").task
    assert (task.effect_condition.count, task.rule_body.count) == (2, 0)


def test_irrelevant_steps_and_facts_go():
    ground = task_with("(and (p o0) (not (q o1)))")
    assert sorted(str(ground.step(i)) for i in range(ground.task.operator_count)) == ["(finish)", "(set-p o0)"]
    assert ground.task.fact_count == 2
