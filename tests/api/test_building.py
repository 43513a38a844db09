import pickle
from fractions import Fraction

import pytest
from random_tasks import brute_force, random_problem

from strips.api.building import action, axiom, build_domain, build_problem, effect, revise
from strips.api.reading import parse
from strips.api.states import applicable, holds, successor, validate
from strips.errors import InputError
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.syntax.python.checking import checked

DOMAIN = """(define (domain domain) (:types room - place place box)
  (:predicates (at ?r - room) (door ?a ?b - room) (in ?b - box ?r - room) (held ?b - box))
  (:action move :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b))
    :effect (and (at ?b) (not (at ?a)) (increase (total-cost) 1)
                 (forall (?x - box) (when (held ?x) (and (in ?x ?b) (not (in ?x ?a))))))))"""
PROBLEM = """(define (problem problem) (:domain domain) (:objects hall lab - room crate - box)
  (:init (at hall) (door hall lab) (held crate)) (:goal (in crate lab)))"""

CARRY = effect(forall="?x - box", when="(held ?x)", add="(in ?x ?b)", delete="(in ?x ?a)")
MOVE = action("Move", "?a ?b - room", pre=["(at ?a)", "Door(?a, ?b)"], add="(at ?b)", delete="(at ?a)", effects=[CARRY])
PARTS = {
    "types": {"room": "place", "box": "object"},
    "predicates": ["(at ?r - room)", "Door(?a, ?b - room)", "(in ?b - box ?r - room)", "(held ?b - box)"],
    "actions": [MOVE],
}


@pytest.fixture
def problem():
    init = ["At(Hall)", "(door hall lab)", Atom("held", ("crate",))]
    return build_problem(build_domain(**PARTS), objects="hall lab - room crate - box", init=init, goal="(in crate lab)")


def test_a_built_problem_equals_the_one_read_from_text(problem):
    assert problem == parse(DOMAIN, PROBLEM) == pickle.loads(pickle.dumps(problem))
    assert validate(problem, ["(move hall lab)"]).cost == 1


@pytest.mark.parametrize("seed", range(15))
def test_checking_changes_no_sound_problem(seed):
    problem = random_problem(seed)
    assert checked(problem) == problem


def test_objects_states_and_goals_can_be_replaced(problem):
    objects, init = {**problem.objects, "yard": "room"}, [*problem.init, "(door lab yard)"]
    assert brute_force(revise(problem, objects=objects, init=init, goal=["(at yard)", "(not (at hall))"])) == 2


def test_a_cost_given_to_a_problem_without_costs_counts(problem):
    back = action("back", pre="(at lab)", add="(at hall)", cost=[0.1, "(toll)"])
    changes = {"constants": "hall lab - room", "functions": ["(toll)"], "values": {"(toll)": 0.2}}
    revised = revise(problem, actions=[*problem.domain.actions, back], **changes)
    assert validate(revised, "(move hall lab)\n(back)").cost == Fraction(13, 10)


def test_axioms_can_be_built(problem):
    revised = revise(problem, axioms=[axiom("(door ?b ?a)", "?a ?b - room", when="(door ?a ?b)")])
    assert holds(revised, None, "(door lab hall)")
    assert applicable(revised, ["(at lab)", "(door hall lab)"]) == [Step("move", ("lab", "hall"))]


def go(**parts):
    return {"actions": [action("go", **{"parameters": "?r - room"} | parts)]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"goal": "(att lab)"}, "in the goal: unknown predicate 'att'; did you mean 'at'"),
        ({"goal": Atom("at", ("lob",))}, "unknown object 'lob'"),
        ({"goal": Atom("at", ("?x",))}, "unknown variable"),
        ({"goal": None}, "in the goal"),
        ({"init": ["(at crate)"]}, "in the initial state: 'crate' is of type box"),
        ({"init": ["(at hall lab)"]}, "takes 1 argument"),
        ({"objects": {"hall": "rom"}}, "unknown type 'rom'"),
        ({"objects": "hall -"}, "expected a type"),
        ({"objects": [3]}, "expected names"),
        ({"objects": "hall - room"}, "unknown object 'lab'"),
        ({"types": {"room": "box", "box": "room"}}, "subtype of itself"),
        ({"values": {"(toll)": 1}}, "unknown function"),
        ({"actions": ["go"]}, "expected an Action"),
        (go(pre="(at ?s)"), r"in the action 'go': unknown variable '\?s'"),
        (go(pre="(held ?r)"), "is of type room"),
        (go(add="(at lab)"), "unknown object 'lab'"),
        (go(add="(not (at ?r))"), "expected an atom"),
        (go(parameters="r"), "expected a variable"),
        (go(parameters="?r ?R"), "declared twice"),
        (go(effects=[effect(forall="?r", add="(at ?r)")]), "declared twice"),
        (go(cost=-1), "zero or more"),
        (go(cost=float("nan")), "expected a number"),
        ({"axioms": [axiom("(at ?r)", "?r - room", when="(not (at ?r))")]}, "its own negation"),
    ],
)
def test_slips_are_errors(problem, changes, message):
    with pytest.raises(InputError, match=message):
        revise(problem, **changes)


def test_a_step_that_is_no_action_is_an_error_for_successor(problem):
    assert successor(problem, None, Step("MOVE", ("Hall", "Lab"))) == successor(problem, None, "(move hall lab)")
    with pytest.raises(InputError, match="did you mean 'move'"):
        successor(problem, None, "(mvoe hall lab)")


def test_an_atom_that_only_axioms_give_is_not_stored():
    problem = parse(
        "(define (domain d) (:predicates (on) (live)) (:derived (live) (on)) (:action off :effect (not (on))))",
        "(define (problem p) (:init (on)) (:goal (not (live))))",
    )
    init = ["(on)", "(live)"]
    assert validate(revise(problem, init=init), "(off)").valid
    assert validate(build_problem(problem.domain, init=init, goal=problem.goal), "(off)").valid
