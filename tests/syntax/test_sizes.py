import pytest

import strips
from strips import Atom, Exists, InputError, Parameter

HALF = [" ".join(f"?{letter}{number}" for number in range(300)) for letter in "xy"]


def domain(body):
    return f"(define (domain d) (:predicates (p)) {body})"


@pytest.mark.parametrize(
    "body",
    [
        f"(:action a :parameters ({HALF[0]} {HALF[1]}) :effect (p))",
        f"(:action a :parameters ({HALF[0]}) :precondition (exists ({HALF[1]}) (p)) :effect (p))",
        f"(:action a :parameters ({HALF[0]}) :effect (forall ({HALF[1]}) (p)))",
    ],
    ids=["parameters", "condition", "effect"],
)
def test_too_many_variables_in_pddl(body):
    with pytest.raises(InputError, match=r":1:\d+: error: too many variables"):
        strips.parse_domain(domain(body))


def test_too_many_variables_in_notation_and_in_a_value():
    with pytest.raises(InputError, match=r":2:\d+: error: too many variables"):
        strips.parse(f"Init: P\nGoal: exists {HALF[0]}: forall {HALF[1]}: P")
    with pytest.raises(InputError, match="too many variables"):
        formula = Exists(tuple(map(Parameter, " ".join(HALF).split())), Atom("p"))
        strips.holds(strips.parse("Init: P\nGoal: P"), None, formula)


def test_too_many_types_above_one_another():
    chain = " ".join(f"t{number} - t{number + 1}" for number in range(1500))
    with pytest.raises(InputError, match=r":1:\d+: error: too many types"):
        strips.parse_domain(domain(f"(:types {chain})"))


@pytest.mark.parametrize("operator", ["*", "/ 1"])
def test_constants_that_come_to_too_many_digits(operator):
    domain = f"(define (domain d) (:functions (f)) (:action a :effect (assign (f) ({operator} {'1e99 ' * 50}))))"
    with pytest.raises(InputError, match="more than 4,000 digits"):
        strips.parse_domain(domain)


def test_a_metric_or_a_value_of_too_many_digits():
    problem = strips.parse(f"Init: F = 1e99\nGoal: F > 0\nMinimize: {' * '.join(['F'] * 50)}")
    with pytest.raises(InputError, match="more than 4,000 digits"):
        strips.validate(problem, [])
    with pytest.raises(InputError, match="more than 4,000 digits"):
        strips.state(problem, values={"F": 10**5000})
