import pickle
import random
from fractions import Fraction

import naive
import pytest
from numeric_tasks import best_cost, numeric_problem
from random_tasks import cheapest_plan

from strips.errors import InputError
from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Arithmetic, format_number, written
from strips.model.formulas import TRUE, And, Atom, Comparison, Forall, Not, Or, Parameter
from strips.model.plan import Step
from strips.model.problem import Action, Assignment, Axiom, Domain, Effect, Objective, Problem
from strips.model.state import initial_state, state_of
from strips.model.validation import validate
from strips.model.world import World

X, Y, GO = Atom("x"), Atom("y"), Step("go")
TENTH = Fraction(1, 10)


def task(*assignments, pre=TRUE, goal=TRUE, values=None, cost=(), axioms=(), **rest):
    go = Action("go", (), pre, (Effect(assignments=tuple(Assignment(*each) for each in assignments)),), cost)
    functions = {"x": (), "y": (), "level": (Parameter("?o"),)}
    domain = Domain("d", {"object": ()}, {}, {"high": ()}, functions, (go,), axioms)
    return Problem("p", domain, {"a": ("object",), "b": ("object",)}, (), goal, values or {X: 0, Y: 1}, **rest)


def after(problem, count=1):
    world = World(problem)
    return world.atoms().values if all(world.apply(GO) for _ in range(count)) else None


def test_tenths_add_up_exactly():
    assert validate(task(("increase", X, TENTH), goal=Comparison("=", X, 3 * TENTH)), [GO] * 3).cost == 3
    assert type(after(task(("increase", X, TENTH)), 10)[X]) is int


def test_effects_read_the_state_before_the_step():
    assert after(task(("assign", X, Y), ("assign", Y, X))) == {X: 1, Y: 0}
    assert after(task(("increase", X, 5), ("decrease", X, Y))) == {X: 4}


@pytest.mark.parametrize(
    ("assignments", "reason"),
    [
        ([("assign", X, 1), ("increase", X, 1)], "two of its effects change (x)"),
        ([("increase", X, 1), ("scale-up", X, 1)], "two of its effects change (x)"),
        ([("assign", X, 1), ("assign", X, 1)], "two of its effects change (x)"),
        ([("scale-down", Y, X)], "it divides by zero"),
        ([("increase", Atom("level", ("a",)), 1)], "(level a) has no value"),
    ],
)
def test_a_step_whose_effects_have_no_value_does_not_apply(assignments, reason):
    assert World(task(*assignments)).applicable() == []
    assert validate(task(*assignments), [GO]).reason == f"step 1, (go), does not apply: {reason}"


def test_a_comparison_without_a_value_and_its_negation_are_both_false():
    world, low = World(task(values={Atom("level", ("a",)): 0})), Comparison("<", Atom("level", ("?o",)), 1)
    assert not world.holds(low, {"?o": "b"}) and not world.holds(Not(low), {"?o": "b"})
    assert not world.holds(Or((low, Not(low))), {"?o": "b"}) and world.holds(Or((low, TRUE)), {"?o": "b"})
    everywhere = Forall((Parameter("?o"),), low)
    assert not world.holds(everywhere) and not world.holds(Not(everywhere))
    assert list(map(str, world.unmet(everywhere))) == ["(< (level b) 1)"]


def test_an_unmet_comparison_is_shown_with_its_values():
    problem = task(pre=Comparison(">=", Y, 4), goal=Comparison(">", X, Atom("level", ("a",))))
    assert validate(problem, [GO]).reason == "step 1, (go), does not apply: (>= (y) 4) does not hold: (y) is 1"
    assert validate(problem, []).reason.endswith("does not hold: (x) is 0, (level a) has no value")


def test_what_axioms_derive_follows_the_values():
    problem = task(("increase", X, 1), axioms=(Axiom(Atom("high"), And((Comparison(">", X, 1),))),))
    world = World(problem)
    assert [world.apply(GO) and world.holds(Atom("high")) for _ in range(3)] == [False, True, True]


def test_a_plan_costs_the_value_of_its_metric():
    mixed = Objective(Arithmetic("-", (X, TOTAL_TIME, TOTAL_COST)), maximize=True)
    assert str(validate(task(("decrease", X, TENTH), cost=(2,), objective=mixed), [GO] * 2)) == "valid, cost -6.2"
    assert validate(task(("increase", TOTAL_COST, Y), cost=(2,), metric=True), [GO] * 2).cost == 6
    broken = task(objective=Objective(Arithmetic("/", (Y, X))))
    assert validate(broken, []).reason == "the metric has no value: it divides by zero"


def test_total_cost_is_part_of_a_state_only_if_a_condition_reads_it():
    assert after(task(("increase", TOTAL_COST, 1), metric=True)) == {}
    assert after(task(cost=(2,), pre=Comparison("<", TOTAL_COST, 3)), 2) == {TOTAL_COST: 4}
    assert after(task(cost=(2,), pre=Comparison("<", TOTAL_COST, 3)), 3) is None


def test_a_negative_increase_of_total_cost_is_an_error():
    with pytest.raises(InputError, match="negative"):
        validate(task(("increase", TOTAL_COST, Y), values={Y: -1}, metric=True), [GO])


def test_numbers_have_a_limit():
    with pytest.raises(InputError, match="4,000 digits"):
        validate(task(("scale-up", X, X), values={X: 2}), [GO] * 100)


def test_values_count_for_equality_and_survive_set_operations():
    problem = task(("increase", X, 1))
    start, other = initial_state(problem), state_of(problem, (), {X: 2, Y: 1})
    assert start != other and len({start, other, state_of(problem, (), {X: 0})}) == 2
    assert other.values == {X: 2} and other.values["(x)"] == 2 and state_of(problem, (), {Y: 7}).values == {X: 0, Y: 7}
    assert ((other | {"(high)"}) - {"(high)"}) == other == pickle.loads(pickle.dumps(other))


def test_numbers_print_exactly_where_they_can():
    assert [format_number(each) for each in (-3, Fraction(-1, 8), Fraction(2, 3))] == ["-3", "-0.125", "0.666666667"]
    assert written(Arithmetic("*", (Fraction(2, 3), X))) == "(* (/ 2 3) (x))"


@pytest.mark.parametrize("seed", range(30))
def test_steps_do_what_the_definitions_say(seed):
    problem, rng = numeric_problem(seed, axioms=False, costs=False, decimal_costs=False), random.Random(seed)
    problem = problem.replace(metric=False)
    world, atoms, values = World(problem), set(problem.init), {TOTAL_COST: 0, **problem.values}
    for _ in range(8):
        options = {}
        for action in problem.domain.actions:
            for binding in naive.extensions(problem, action.parameters, {}):
                if naive.truth(problem, action.precondition, atoms, values, binding) == 1:
                    try:
                        firing = naive.fired(problem, action.effects, atoms, values, binding)
                        added, deleted, assigned = naive.changes(firing, values)
                        step = Step(action.name, tuple(binding.values()))
                        options[step] = (atoms - deleted) | added, naive.assign(values, assigned)
                    except naive.UNDEFINED:
                        pass
        assert world.applicable() == sorted(options)
        assert world.holds(problem.goal) == (naive.truth(problem, problem.goal, atoms, values, {}) == 1)
        if options:
            step = rng.choice(sorted(options))
            world.apply(step)
            atoms, values = options[step]
            assert set(world.atoms()) == atoms and world.atoms().values.items() <= values.items()


@pytest.mark.parametrize("seed", range(10))
def test_a_cheapest_plan_is_valid_at_its_cost(seed):
    problem = numeric_problem(seed, objective=False)
    assert validate(problem, (cheapest_plan(problem) or (None, ()))[1]).cost == best_cost(problem)
