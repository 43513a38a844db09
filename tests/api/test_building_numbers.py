"""Numbers and durations in problems that are built in Python."""

from fractions import Fraction

import pytest
from numeric_tasks import numeric_problem

import strips
from strips import Atom, InputError
from strips.syntax.python.checking import checked

HEAD = """(define (domain domain) (:types robot room box)
  (:predicates (at ?x - object ?p - room) (door ?a ?b - room))
  (:functions (fuel ?r - robot) (far ?a ?b - room) (trips))"""
PARAMETERS = "?r - robot ?a ?b - room ?x - box"
VALUES = {"(fuel r)": 9.5, "Far(A, B)": 4, "(far b a)": Fraction(1, 3), "trips": 0}


def domain(**parts):
    return strips.build_domain(
        types="robot room box",
        predicates=["(at ?x - object ?p - room)", "(door ?a ?b - room)"],
        functions=["(fuel ?r - robot)", "(far ?a ?b - room)", "(trips)"],
        actions=[strips.action("go", PARAMETERS, **parts)],
    )


def problem(metric=None, **parts):
    objects, init = "r - robot a b - room x - box", ["(at r a)", "(door a b)"]
    return strips.build_problem(
        domain(**parts), objects=objects, init=init, goal="(at r b)", values=VALUES, metric=metric
    )


def as_pddl(kind, body):
    text = f"{HEAD} (:{kind} go :parameters ({PARAMETERS}) {body}))"
    return strips.parse_domain(text).actions


@pytest.mark.parametrize(
    ("pre", "effects"),
    [
        ("(>= (fuel ?r) (* 2 (far ?a ?b)))", ["(decrease (fuel ?r) 4)", "(increase trips 1)"]),
        ("Fuel(?r) >= 2 * Far(?a, ?b)", "Fuel(?r) -= 4, Trips += 1"),
        ("(Fuel(?r)) ≥ 2 × Far(?a, ?b)", strips.effect(assignments=["Fuel(?r) -= 4", "(increase (trips) 1)"])),
    ],
)
def test_numbers_in_either_syntax(pre, effects):
    body = """:precondition (>= (fuel ?r) (* 2 (far ?a ?b)))
      :effect (and (at ?r ?b) (decrease (fuel ?r) 4) (increase (trips) 1) (increase (total-cost) 1))"""
    assert domain(pre=pre, add="(at ?r ?b)", effects=effects).actions == as_pddl("action", body)


@pytest.mark.parametrize(
    ("parts", "cost"),
    [
        ({"cost": "(* 2 (fuel ?r))"}, 19),
        ({"cost": "Far(?a, ?b) / 3"}, Fraction(4, 3)),
        ({"effects": "(increase (total-cost) 5)"}, 5),
        ({"effects": "(when (door ?a ?b) (increase (total-cost) (far ?a ?b)))"}, 4),
        ({"effects": "(decrease (fuel ?r) 0.1)", "metric": "maximize (fuel r)"}, Fraction(47, 5)),
        ({"cost": 7, "metric": "Minimize total-time + 2 * total-cost"}, 15),
        ({"cost": 7, "metric": "minimize (total-time)"}, 1),
    ],
)
def test_costs_and_metrics(parts, cost):
    built = problem(add="(at ?r ?b)", **parts)
    assert strips.validate(built, "(go r a b x)").cost == cost
    assert strips.validate(strips.revise(built, goal="(at r b)"), "(go r a b x)").cost == cost
    assert strips.validate(strips.revise(built, metric=False), "(go r a b x)").cost == 1


def test_a_state_brings_its_values_to_revise():
    built, fuel = problem(effects="(decrease (fuel ?r) 4)"), Atom("fuel", ("r",))
    later = strips.successor(built, None, "(go r a b x)")
    assert strips.revise(built, init=later).values == {**built.values, fuel: 5.5}
    assert strips.revise(built, init=later, values={fuel: -2}).values[fuel] == -2
    assert strips.revise(built, init=["(at r a)", "(= (fuel r) 3)"]).values[fuel] == 3


def test_a_value_that_is_read_and_never_given_gets_a_warning_until_it_is():
    built = strips.revise(problem(pre=["(door ?a ?b)", "(> (far ?a ?b) 1)"]), values={"(far b a)": 2})
    assert ["(far a b) has no value" in warning.message for warning in built.warnings] == [True]
    assert strips.revise(built, values={"(far a b)": 2}).warnings == ()


def test_what_has_no_time_gets_the_cautious_one():
    built = domain(
        pre=["(at ?r ?a)", "(at ?x ?a)", "(> (fuel ?r) 1)", "(at end (door ?b ?a))"],
        add="(at ?r ?b)",
        delete="(at ?r ?a)",
        effects=["(decrease (fuel ?r) ?duration)", "Trips += 1", "(at start (door ?a ?b))"],
        duration="(/ (far ?a ?b) 2)",
        cost=(),
    )
    assert built.actions == as_pddl(
        "durative-action",
        """:duration (= ?duration (/ (far ?a ?b) 2))
        :condition (and (at start (and (at ?r ?a) (at ?x ?a) (> (fuel ?r) 1)))
                        (over all (at ?x ?a)) (at end (door ?b ?a)))
        :effect (and (at start (and (not (at ?r ?a)) (decrease (fuel ?r) ?duration) (door ?a ?b)))
                     (at end (and (at ?r ?b) (increase (trips) 1))))""",
    )
    assert strips.build_problem(built, init=(), goal=()).domain == built


@pytest.mark.parametrize(
    ("duration", "written"),
    [
        (2.5, ["(= ?duration 2.5)"]),
        ("Far(?a, ?b) + 1", ["(= ?duration (+ (far ?a ?b) 1))"]),
        ((1, "(fuel ?r)"), ["(>= ?duration 1)", "(<= ?duration (fuel ?r))"]),
        ("(and (<= 1 ?duration) (<= ?duration 8))", ["(>= ?duration 1)", "(<= ?duration 8)"]),
        ("?duration <= 8", ["(<= ?duration 8)"]),
    ],
)
def test_durations(duration, written):
    assert [*map(str, domain(duration=duration).actions[0].timing.duration)] == written


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"pre": "(> (fule ?r) 1)"}, "in the action 'go': unknown function 'fule'; did you mean 'fuel'"),
        ({"pre": "Fuel(?a) > 1"}, "'\\?a' is of type room"),
        ({"effects": "(decrease (fuel ?s) 1)"}, "unknown variable"),
        ({"effects": "(decrease (fuel ?r) ?duration)"}, "only a durative action"),
        ({"effects": "Fuel(?r) >= 1"}, "a comparison cannot stand in an effect"),
        ({"effects": "(increase (total-cost) -1)"}, "cannot be negative"),
        ({"effects": "(at end (door ?a ?b))"}, "only an action with a `duration`"),
        ({"effects": [3]}, "expected an Effect or a string"),
        ({"add": "(decrease (fuel ?r) 1)"}, "cannot stand here"),
        ({"duration": -1}, "a duration cannot be negative"),
        ({"duration": (5, 2)}, "at least 5 and at most 2"),
        ({"duration": (1, 2, 3)}, "a pair"),
        ({"duration": True}, "expected a number"),
        ({"duration": "(< ?duration 3)"}, "expected \\(= \\?duration"),
        ({"metric": "(fuel r)"}, "expected 'minimize' or 'maximize'"),
    ],
)
def test_slips_are_errors(parts, message):
    with pytest.raises(InputError, match=message):
        problem(**parts)


@pytest.mark.parametrize("seed", range(8))
def test_checking_twice_changes_nothing(seed):
    once = checked(numeric_problem(seed))
    assert checked(once.replace()) == once


def test_capitals_are_kept():
    built = strips.revise(problem(), objects="r - robot a b Lab - room x - box")
    assert strips.revise(built, objects={**built.objects, "Y": "box"}).capitals == {"lab": "Lab", "y": "Y"}


def test_an_add_or_a_delete_may_have_its_own_time():
    timed = domain(add="(at start (door ?a ?b))", delete=["(at end (door ?a ?b))"], duration=1)
    assert timed == domain(effects="(and (at start (door ?a ?b)) (at end (not (door ?a ?b))))", duration=1)
