from fractions import Fraction

import pytest

import strips
from strips import And, Atom, Effect, Not, Or, Parameter
from strips.api.reading import parse_domain


def action(body, declarations=""):
    text = f"(define (domain d) {declarations} (:predicates (p ?x) (q ?x ?y) (assign ?x)) (:action a {body}))"
    return parse_domain(text).actions[0]


def test_a_parent_is_declared_by_being_named():
    domain = parse_domain("(define (domain d) (:types van - vehicle van - (either box asset) crate))")
    top = dict.fromkeys(("vehicle", "box", "asset", "crate"), ("object",))
    assert domain.types == {"object": (), "van": ("vehicle", "box", "asset"), **top}


def test_implication_is_a_disjunction():
    read = action(":parameters (?x) :precondition (imply (p ?x) (assign ?x))")
    assert read.precondition == Or((Not(Atom("p", ("?x",))), Atom("assign", ("?x",))))


def test_nested_effects_are_flattened_and_never_shadow():
    read = action(":parameters (?x ?x-2) :effect (when (p ?x) (forall (?x) (when (p ?x) (q ?x ?x-2))))")
    condition = And((Atom("p", ("?x",)), Atom("p", ("?x-3",))))
    assert read.effects == (Effect((Atom("q", ("?x-3", "?x-2")),), (), condition, (Parameter("?x-3"),)),)


def test_costs_are_exact():
    read = action(":effect (and (increase (total-cost) 0.1) (increase total-cost (+ 3e+06 f)))", "(:functions (f))")
    assert read.cost == (Fraction(1, 10), 3_000_000, Atom("f"))
    assert type(read.cost[1]) is int


def test_accents_count_however_they_are_encoded():
    domain = "(define (domain d) (:predicates (p ?x)))"
    problem = strips.parse(domain, "(define (problem p) (:objects CÔTE cote) (:init (p co\u0302te)) (:goal ()))")
    assert list(problem.objects) == ["côte", "cote"]
    assert problem.init == (Atom("p", ("côte",)),)


def test_an_action_knows_where_it_was_defined():
    origin = parse_domain("(define (domain d)\r\n\r\n  (:action Wait))").actions[0].origin
    assert (origin.line, origin.column, origin.length) == (3, 12, 4)


@pytest.mark.parametrize("repeated", ["", "(P O1)"])
def test_many_facts_stay_in_order_and_come_once(repeated):
    names = [f"o{i}" for i in range(10_100)]
    facts = " ".join(f"(p {name})" for name in names)
    text = f"(define (problem p) (:domain d) (:objects {' '.join(names)}) (:init {facts} {repeated}) (:goal (and)))"
    problem = strips.parse("(define (domain d) (:predicates (p ?x)))", text)
    assert [atom.args[0] for atom in problem.init] == names


def test_an_object_declared_again_in_other_capitals_has_both_types():
    domain = "(define (domain d) (:types t u) (:predicates (p ?x - t) (q ?x - u)))"
    text = "(define (problem p) (:domain d) (:objects a - t A - u) (:init (q a) (p A)) (:goal (and)))"
    assert len(strips.parse(domain, text).init) == 2


@pytest.mark.parametrize(("effect", "cost"), [("(increase (total-time) 2.5)", 2.5), ("()", 1)])
def test_total_time_is_the_domain_s_own_if_it_changes_it(effect, cost):
    problem = strips.parse(
        f"(define (domain d) (:predicates (p)) (:functions (total-time)) (:action a :effect (and (p) {effect})))",
        "(define (problem p) (:init (= (total-time) 0)) (:goal (p)) (:metric minimize (total-time)))",
    )
    assert strips.validate(problem, "(a)").cost == cost
