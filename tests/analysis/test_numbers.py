import random

import pytest
from linearisations import linearisation
from numeric_tasks import numeric_problem

import strips
from strips.model.formulas import And, Atom, Comparison, Not
from strips.model.state import state_of
from strips.model.validation import validate
from strips.model.world import World

DOMAIN = """(define (domain rover) (:predicates (at ?r ?p) (road ?a ?b) (plug ?p)) (:functions (fuel ?r) (trips))
  (:action drive :parameters (?r ?a ?b) :precondition (and (at ?r ?a) (road ?a ?b) (>= (fuel ?r) 4))
    :effect (and (not (at ?r ?a)) (at ?r ?b) (decrease (fuel ?r) 4) (increase (trips) 1)))
  (:action charge :parameters (?r ?p) :precondition (and (at ?r ?p) (plug ?p)) :effect (assign (fuel ?r) 10)))"""
PROBLEM = """(define (problem p) (:domain rover) (:objects van bike a b c d)
  (:init (at van a) (at bike a) (road a b) (road b c) (road c d) (plug d) (= (trips) 0) (= (fuel bike) 4)
    (= (fuel van) {}))
  (:goal (and (at van d) (at bike b))))"""
STEPS = ["(drive van a b)", "(drive bike a b)", "(drive van b c)", "(drive van c d)"]


def rover(fuel):
    return strips.parse(DOMAIN, PROBLEM.format(fuel))


def walks(count):
    for seed in range(count):
        rng, problem = random.Random(seed), numeric_problem(seed)
        world, steps = World(problem), []
        while len(steps) < 8 and (applicable := world.applicable()):
            steps.append(rng.choice(applicable))
            world.apply(steps[-1])
        goal = And(tuple(goal for goal in (problem.goal, Not(problem.goal)) if world.holds(goal)))
        problem = problem.replace(goal=goal, origin=strips.Diagnostic(""))
        if validate(problem, steps):
            yield seed, rng, problem, steps


def test_orders_kernels_and_redundant_steps_stay_sound():
    reordered = shifted = 0
    for seed, rng, problem, steps in walks(30):
        found, world = strips.explain(problem, steps), World(problem)
        for _ in range(5):
            numbers = linearisation(len(steps), found.order, rng)
            reordered += numbers != sorted(numbers)
            assert validate(problem, [steps[number - 1] for number in numbers]).cost == found.plan.cost, seed
        assert validate(problem, [step for number, step in enumerate(steps, 1) if number not in found.redundant]), seed
        for done, step in enumerate(steps):
            kernel, state = And(found.kernel(done)), world.atoms()
            assert world.holds(kernel), seed
            for term in state.values:
                other = state_of(
                    problem, state, {**state.values, term: state.values[term] + rng.choice([-2, -1, 1, 2])}
                )
                if World(problem, other).holds(kernel):
                    shifted += 1
                    assert validate(problem.replace(objective=None), steps[done:], state=other), (seed, done, term)
            world.apply(step)
    assert reordered > 15 and shifted > 15


def test_a_kernel_adds_up_what_the_rest_will_use():
    found = strips.explain(rover(13), STEPS)
    assert found.stages == ((1, 2), (3,), (4,))
    assert Comparison(">=", Atom("fuel", ("van",)), 12) in found.kernel(0)
    assert Comparison(">=", Atom("fuel", ("van",)), 8) in found.kernel(2)
    assert found.as_json()["values"][0] == {
        "term": "(fuel van)",
        "points": [[0, 13], [1, 9], [3, 5], [4, 1]],
        "assigned": [],
    }
    assert strips.to_html(found).count("<figure>") == 3


def test_a_failing_comparison_comes_with_its_value():
    told = str(strips.explain(rover(9), STEPS))
    assert "needs (>= (fuel van) 4), which step 3, (drive van b c), destroyed: (fuel van) is 1." in told


@pytest.mark.parametrize("fuel", ["9", "9.5"])
def test_the_value_that_runs_out_is_named_with_how_much_would_do(fuel):
    found = strips.explain(rover(fuel))
    assert (found.causes[0].kind, found.causes[0].predicate) == ("used_up", "fuel")
    assert found.causes[0].text.startswith("(fuel van) runs out: (drive van c d) needs (>= (fuel van) 4), but by then")
    assert found.fixes[0].text.startswith(f"Give (fuel van) the initial value 12 instead of {fuel}")
    assert found.fixes[0].line == 3 and strips.solve(found.fixes[0].problem)


def test_check_finds_an_action_that_the_values_rule_out():
    problem = strips.parse(DOMAIN.replace("(>= (fuel ?r) 4)", "(>= (fuel ?r) 40)"), PROBLEM.format(9))
    assert "action 'drive' can never apply: the values never allow it" in [
        each.message for each in strips.check(problem)
    ]


def test_means_ends_refuses_numbers_by_name():
    with pytest.raises(strips.UnsupportedError, match="means-ends engine does not support numeric"):
        strips.solve(rover(13), engine="means-ends")


def test_an_add_that_depends_on_a_value_does_not_hide_a_delete():
    problem = strips.parse(
        """(define (domain d) (:predicates (wet)) (:functions (water))
          (:action wring :effect (and (not (wet)) (when (> (water) 1) (wet)) (decrease (water) 1))))""",
        "(define (problem p) (:domain d) (:init (wet) (= (water) 3)) (:goal (not (wet))))",
    )
    assert len(strips.solve(problem).plan) == 3 and strips.check(problem) == ()


def test_a_metric_without_a_value_is_blamed_and_not_the_goal():
    problem = strips.parse(
        """(define (domain d) (:predicates (done)) (:functions (used))
          (:action work :effect (done)) (:action burn :effect (increase (used) 1)))""",
        "(define (problem p) (:domain d) (:init) (:goal (done)) (:metric minimize (used)))",
    )
    assert strips.solve(problem).reason == "nothing can give the metric (used) a value"
    assert any("give the metric a value" in warning.message for warning in strips.check(problem))
    found = strips.explain(problem)
    assert found.status is strips.Status.UNSOLVABLE and not found.unreachable_goals
    assert "give the metric (used) a value" in str(found) and "give the metric" in strips.to_html(found)


def test_one_value_is_proposed_though_the_shortest_plan_lacks_two():
    seen = "(not (at ?r ?a)) (at ?r ?b) (plug ?b)"
    problem = strips.parse(
        DOMAIN.replace("(not (at ?r ?a)) (at ?r ?b)", seen).replace("(assign (fuel ?r) 10)", "(and)"),
        """(define (problem p) (:domain rover) (:objects van bike a b c d)
          (:init (at van a) (at bike c) (road a b) (road b c) (road c d)
            (= (trips) 0) (= (fuel van) 0) (= (fuel bike) 0))
          (:goal (and (plug b) (plug d))))""",
    )
    (fix,) = [fix for fix in strips.explain(problem).fixes if "initial value" in fix.text]
    assert "(fuel van) the initial value 12 instead of 0" in fix.text and strips.validate(fix.problem, fix.plan)
