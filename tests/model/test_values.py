import copy
import pickle
from fractions import Fraction

import pytest

import strips
from strips.model.plan import Plan, Step

WALK = strips.parse(
    """(define (domain d) (:predicates (at ?p) (road ?a ?b)) (:functions (total-cost) (far ?a ?b))
      (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
        :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (far ?a ?b)))))""",
    """(define (problem p) (:domain d) (:objects a b) (:init (at a) (road a b) (= (far a b) 2))
      (:goal (at b)) (:metric minimize (total-cost)))""",
)
WIRES = strips.parse(
    """(define (domain d) (:predicates (on) (live) (fixed)) (:derived (live) (on))
      (:action off :precondition (on) :effect (not (on)))
      (:action fix :precondition (not (live)) :effect (fixed)))""",
    "(define (problem p) (:domain d) (:init (on)) (:goal (fixed)))",
)
LISTED = ["(on)", "(live)"]


def test_an_atom_that_only_axioms_give_is_never_stored():
    assert strips.state(WIRES, LISTED) == strips.state(WIRES) == strips.state(WIRES, strips.state(WIRES) | {"(live)"})
    assert strips.validate(WIRES, ["(off)", "(fix)"], state=LISTED)
    assert not strips.validate(WIRES, ["(off)"], state=LISTED, goal="(live)")
    assert not strips.holds(WIRES, strips.successor(WIRES, LISTED, "(off)"), "(live)")
    assert strips.applicable(WIRES, ["(live)"]) == [Step("fix")]
    assert len(strips.solve(strips.revise(WIRES, init=LISTED)).plan) == 2
    assert len(strips.relaxed_plan(WIRES, LISTED)) >= 1
    assert len(strips.Planner(WIRES).solve(state=LISTED).plan) == 2


@pytest.mark.parametrize("problem", [WALK, pickle.loads(pickle.dumps(WALK)), copy.deepcopy(WALK), strips.revise(WALK)])
def test_no_part_of_a_problem_can_be_written_to(problem):
    domain = problem.domain
    assert problem == WALK
    mappings = problem.values, problem.objects, problem.spelling, problem.capitals, strips.state(problem).values
    for mapping in (*mappings, domain.types, domain.constants, domain.predicates, domain.functions):
        for change, *arguments in (("__setitem__", "x", 1), ("update", {}), ("clear",), ("pop", "a"), ("__ior__", {})):
            with pytest.raises(TypeError):
                getattr(mapping, change)(*arguments)
    with pytest.raises(AttributeError):
        del problem.goal


def test_a_problem_keeps_no_container_that_it_was_given():
    values, init, objects = dict(WALK.values), list(WALK.init), {"a": ["object"], "b": ["object"]}
    problem = WALK.replace(values=values, init=init, objects=objects)
    values.clear(), init.clear(), objects["a"].clear()
    assert problem == WALK


def test_strings_are_compared_alike_everywhere():
    state, plan, words = strips.state(WALK), strips.solve(WALK).plan, {"(at a)", "Road(A, B)"}
    assert "(go a b)" in strips.applicable(WALK) and strips.applicable(WALK).index("Go(A, B)") == 0
    assert (
        "(go a b)" in plan and "(go a b)" in plan.steps and plan.index("(go a b)") == 0 and plan.count("(go b a)") == 0
    )
    assert state == words and state <= words and words <= state and state < words | {"(at b)"} and state > {"(at a)"}
    assert not state < words and not state > words and not state <= {"(at a)", "(at b)"} and not state.isdisjoint(words)
    assert state & {"(at a)"} == state - {"(road a b)"} == state ^ {"(road a b)"} == {"(at a)"} and not words - state
    assert "(at a)" in WALK.init and WALK.values["(far a b)"] == 2 and "(at b)" in strips.validate(WALK, []).unmet
    assert state | {"(at a)": False, "(at b)": True} == {"(at b)", "(road a b)"}


def test_a_step_with_times_is_still_that_step():
    step = Step("go", ("a",)).at(Fraction(1, 2), 3)
    action, args = step
    assert (action, args) == step == Step("go", ("a",)) and hash(step) == hash((action, args)) and str(step) == "(go a)"
    assert pickle.loads(pickle.dumps(step)).line() == "0.500: (go a) [3.000]" and Step("go").start is None
    assert Plan((step,), 4, False, 4) != Plan((step.at(1, 3),), 4, False, 4)


@pytest.mark.parametrize("side", "lr")
def test_namesakes_do_not_make_the_check_of_a_plan_exponential(side):
    objects = [f"o{i}" for i in range(40)]
    problem = strips.parse(
        """(define (domain d) (:predicates (l ?x) (r ?x))
          (:action a :parameters (?x) :effect (and (l ?x) (increase (total-cost) 1)))
          (:action a :parameters (?x) :effect (and (r ?x) (increase (total-cost) 2))))""",
        f"(define (problem p) (:domain d) (:objects {' '.join(objects)}) (:init)"
        f" (:goal (and {' '.join(f'({side} {each})' for each in objects)})) (:metric minimize (total-cost)))",
    )
    plan = strips.solve(problem).plan
    assert plan.cost == (40 if side == "l" else 80)
    assert strips.validate(problem.replace(metric=False), plan).cost == 40
    with pytest.raises(strips.LimitReached):
        strips.validate(problem, plan, time_limit=0.05)
