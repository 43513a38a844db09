import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_tasks import brute_force

import strips
from strips import Action, And, Atom, Domain, Effect, Parameter, Problem
from strips.syntax.writing import to_notation, to_pddl

AWKWARD = "año|ano|ano-2|AÑO|and|when|object|total-cost|1|goal|none|add|y|猿|x'|a b||)\n; (|#".split("|")


def chain(names):
    """Each name is an object, a type, a predicate, a variable and an action, and all are needed for the goal."""
    actions = [
        Action(name, (Parameter(f"?{name}", (name,)),), Atom(before), (Effect((Atom(name), Atom("_", (f"?{name}",)))),))
        for before, name in zip(["__", *names], names, strict=False)
    ]
    types = dict.fromkeys(names, ("object",)) | {"object": ()}
    predicates = dict.fromkeys(["__", *names], ()) | {"_": (Parameter("?x"),)}
    goal = And(tuple(Atom("_", (name,)) for name in names))
    domain = Domain(names[0], types, {}, predicates, {}, tuple(actions))
    return Problem(names[-1], domain, {name: (name,) for name in names}, (Atom("__"),), goal)


def pddl(actions, predicates="(p ?x) (q ?x ?y) (r)", init="(p a) (q a b)", goal="(r)", more="", metric=""):
    domain = f"(define (domain d) (:types t u) (:predicates {predicates}) {more} {actions})"
    return strips.parse(
        domain, f"(define (problem p) (:domain d) (:objects a b - t c - u) (:init {init}) (:goal {goal}) {metric})"
    )


names = st.sampled_from(AWKWARD) | st.text(max_size=3).filter(lambda name: name[:1] not in ("?", "_", "="))


@given(st.lists(names, min_size=1, max_size=5, unique=True))
def test_any_names_stay_distinct(names):
    problem = chain(names)
    texts = to_pddl(problem)
    words = re.sub(r"(?m)^;.*|[()]", " ", "".join(texts)).split()
    assert "".join(texts).isascii()
    assert all(re.fullmatch(r"-|[?:]?[a-z][a-z0-9_-]*", word) for word in words)
    assert brute_force(strips.parse(*texts)) == len(names)
    assert brute_force(strips.parse(to_notation(problem))) == len(names)


def test_allowed_names_are_kept_and_changes_are_listed():
    problem = to_pddl(strips.parse("Init: P(año), P(ano), P(1)\nGoal: P(ano)"))[1]
    assert "(:objects ano-2 ano n1)" in problem
    assert "; the object ano-2 stands for 'a\\xf1o'" in problem


def test_requirements_are_those_used():
    text = "Init: P(a)\nGoal: forall x: not P(x)\nAct(x, y)\nPre: x != y\nDelete: P($)\nCost: 2"
    found = re.search(r"\(:requirements ([^)]*)", to_pddl(strips.parse(text))[0])[1].replace(":", "").split()
    assert (
        found
        == "strips equality negative-preconditions universal-preconditions conditional-effects action-costs".split()
    )


def test_a_stored_and_derived_predicate_becomes_two():
    again = strips.parse(*to_pddl(strips.parse("Axioms: forall x y: N(x, y) -> N(y, x)\nInit: N(a, b)\nGoal: N(b, a)")))
    assert again.init == (Atom("n-stored", ("a", "b")),)
    assert brute_force(again) == 0


@pytest.mark.parametrize(("init", "cost"), [("(q a b) (q b c)", 0), ("(q a b) (q b c) (q c b)", None)])
def test_recursion_does_not_pass_through_forall(init, cost):
    problem = pddl("(:derived (p ?x) (forall (?y) (imply (q ?x ?y) (p ?y))))", init=init, goal="(p a)")
    texts = to_pddl(problem)
    assert "forall" not in texts[0]
    assert brute_force(strips.parse(*texts)) == brute_force(problem) == cost


def test_several_increases_become_one():
    increases = " ".join(f"(increase (total-cost) {amount})" for amount in ("(f ?x ?y)", "(g ?y)", "0.5"))
    problem = pddl(
        f"(:action go :parameters (?x ?y) :precondition (q ?x ?y) :effect (and (r) {increases}))",
        init="(q a b) (= (f a b) 10) (= (f b a) 20) (= (g a) 1) (= (g b) 2)",
        more="(:functions (total-cost) (f ?x ?y) (g ?x))",
        metric="(:metric minimize (total-cost))",
    )
    texts = to_pddl(problem)
    assert texts[0].count("increase") == 1
    assert brute_force(strips.parse(*texts)) == Fraction(25, 2)
    assert "Cost: f(x, y) + g(y) + 0.5" in to_notation(problem)


@pytest.mark.parametrize("write", [to_pddl, lambda problem: [to_notation(problem)]])
def test_a_cost_is_never_rounded(write):
    problem = strips.parse("Init: P\nGoal: P\nAct\nAdd: P\nCost: 1")
    actions = (problem.domain.actions[0].replace(cost=(Fraction(1, 3),)),)
    again = strips.parse(*write(problem.replace(domain=problem.domain.replace(actions=actions))))
    assert again.domain.actions[0].cost == (Fraction(1, 3),)


VAL_KEYWORDS = "after within always sometime name number duration hold-after supply-demand is-violated".split()


def test_no_name_is_a_keyword_of_val():
    words = re.sub(r"(?m)^;.*|[()?]", " ", "".join(to_pddl(chain(VAL_KEYWORDS)))).split()
    assert not set(words) & set(VAL_KEYWORDS)


@pytest.mark.parametrize("example", sorted(Path(__file__).parents[3].glob("examples/**/*.pddl")))
def test_no_example_has_a_variable_that_val_reserves(example):
    assert not set(re.findall(r"\?([\w-]+)", example.read_text())) & set(VAL_KEYWORDS) - {"duration"}


def test_what_val_would_misread_gives_way_to_the_names_in_a_plan():
    domain, problem = to_pddl(
        strips.parse("Init: At(Start, A), Fuel(Fuel) = 1\nGoal: At(A, A)\nGo(fuel)\nAdd: At(A, A)\nCost: Fuel(fuel)")
    )
    assert "(:init (at-2 start a) (= (fuel-2 fuel) 1)" in problem
    assert "(increase (total-cost) (fuel-2 ?fuel))" in domain


@pytest.mark.parametrize(
    ("effect", "construct"),
    [
        ("(when (r) (p ?z))", "conditional effect"),
        ("(forall (?x) (p ?x))", "quantified effect"),
        ("(forall (?x) (not (q ?x ?x)))", "quantified effect"),
        ("(forall (?x - u) (not (p ?x)))", "quantified effect"),
    ],
)
def test_what_the_notation_lacks_is_named(effect, construct):
    with pytest.raises(strips.UnsupportedError, match=construct) as caught:
        to_notation(pddl(f"(:action go :parameters (?z) :effect {effect})"))
    assert caught.value.diagnostics[0].line == 1


def test_a_quantified_delete_becomes_a_dollar():
    problem = pddl("(:action go :parameters (?a) :effect (forall (?x - t) (not (q ?a ?x))))")
    assert "go(a)\n    Preconditions: none\n    Effects: not q(a, $)" in to_notation(problem)


def test_a_variable_stays_apart_from_a_constant_of_its_name():
    problem = pddl("(:action go :parameters (?k) :effect (q ?k k))", more="(:constants k)")
    assert "Effects: q(?k, k)" in to_notation(problem)


@pytest.mark.parametrize("fact", ["Total-Cost", "Total-Time", "At(Total-Cost), At(Total-Time)"])
def test_a_built_in_function_keeps_its_name_beside_a_namesake(fact):
    text = f"Init: {fact}\nGoal: Done\nMinimize: total-cost + total-time\nActions:\nGo\nEffects: Done\nCost: 2"
    problem = strips.parse(text)
    assert strips.solve(strips.parse(strips.to_notation(problem))).plan.cost == 3
    assert strips.solve(strips.parse(*strips.to_pddl(problem))).plan.cost == 3


@pytest.mark.parametrize("atom", ["0()", "1-a()", "1.5()", "2-b(X)"])
def test_a_predicate_that_starts_with_a_digit_may_follow_a_comparison(atom):
    problem = strips.parse(f"Init: F = 1, {atom}\nAxioms: F > 0 and {atom} -> Done\nGoal: F > 0, {atom}, Done")
    assert strips.parse(strips.to_notation(problem)) == problem
