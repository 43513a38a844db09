import json
from fractions import Fraction

import pytest

import strips
from strips.report.charts import lanes

DOMAIN = """(define (domain robots) (:types robot room) (:functions (way ?a ?b - room))
  (:predicates (at ?r - robot ?p - room) (door ?a ?b - room) (clean ?p - room))
  (:durative-action go :parameters (?r - robot ?a ?b - room) :duration (= ?duration (way ?a ?b))
    :condition (and (at start (at ?r ?a)) (over all (door ?a ?b)))
    :effect (and (at start (not (at ?r ?a))) (at end (at ?r ?b))))
  (:durative-action sweep :parameters (?r - robot ?p - room) :duration (= ?duration 3)
    :condition (over all (at ?r ?p))
    :effect (at end (clean ?p))))"""
PROBLEM = """(define (problem p) (:domain robots) (:objects ann bob - robot hall den lab - room)
  (:init (at ann hall) (at bob hall) (door hall den) (door hall lab) (= (way hall den) 5) (= (way hall lab) 1))
  (:goal (and (clean den) (clean lab))))"""
STEPS = ["(go ann hall den)", "(go bob hall lab)", "(sweep bob lab)", "(sweep ann den)"]


def test_slack_and_the_critical_path():
    found = strips.explain(strips.parse(DOMAIN, PROBLEM), STEPS)
    assert list(map(str, found.steps)) == STEPS
    assert (found.plan.makespan, found.slack, found.critical_path) == (Fraction("8.001"), (0, 4, 4, 0), (1, 4))
    assert (2, strips.Atom("at", ("bob", "lab")), 3) in found.links
    assert "(sweep bob lab)  ; 1.001 to 4.001, slack 4" in str(found)
    exported = json.loads(json.dumps(found.as_json()))
    assert (exported["slack"], exported["schedule"][3]["start"]) == ([0, 4, 4, 0], 5.001)


def test_a_step_can_start_later_by_its_slack():
    problem = strips.parse(DOMAIN, PROBLEM)
    found = strips.explain(problem, STEPS)
    late = [step.at(step.start + slack, step.duration) for step, slack in zip(found.steps, found.slack, strict=True)]
    assert strips.validate(problem, late).makespan == found.plan.makespan


def test_each_robot_has_a_lane():
    found = strips.explain(strips.parse(DOMAIN, PROBLEM), STEPS)
    assert lanes(found.steps) == [("ann", [0, 3]), ("bob", [1, 2])]
    assert strips.to_html(found).count('<div class="bar ') == 4
    assert lanes([strips.Step("wait").at(start, 2) for start in range(3)]) == [("", [0, 2]), ("", [1])]


def test_an_invalid_schedule():
    steps = [strips.Step("go", ("ann", "hall", "den")).at(0, 5), strips.Step("sweep", ("ann", "den")).at(2, 3)]
    found = strips.explain(strips.parse(DOMAIN, PROBLEM), steps)
    assert found.failure.step == 2 and "(at ann den) does not hold" in str(found)
    assert "does not hold" in strips.to_html(found) and "sweep" in strips.to_dot(found)


def test_a_forgotten_end_effect():
    problem = strips.parse(DOMAIN.replace("(at end (at ?r ?b))", ""), PROBLEM)
    assert strips.explain(problem).fixes[0].text.startswith("Add (at ?r ?b) to the end effects of go")
    assert "the goal (clean den) is unreachable" in [each.message for each in strips.check(problem)]


def test_a_delete_at_the_start_pairs_with_an_add_at_the_end():
    assert strips.check(strips.parse(DOMAIN, PROBLEM)) == ()
    (warning,) = strips.check(strips.parse(DOMAIN.replace("(at start (not (at ?r ?a)))", ""), PROBLEM))
    assert "does not delete (at ?r ?a)" in warning.message


def test_a_duration_without_a_value_is_the_cause():
    found = strips.explain(strips.parse(DOMAIN, PROBLEM.replace("(= (way hall lab) 1)", "")))
    assert " hall lab) cannot start: " in found.causes[0].text and "(way hall lab) has no value" in found.causes[0].text
    assert "(way hall lab)" in strips.to_html(found)


@pytest.mark.parametrize(
    ("condition", "effect"),
    [
        ("(at start (not (on))) (over all (on))", "(at end (done))"),
        ("(over all (not (on))) (at end (or (on) (done)))", "(at end (done))"),
        ("(at start (not (on)))", "(when (at end (on)) (at end (done)))"),
        ("", "(when (and (at start (not (on))) (at end (on))) (at end (done)))"),
    ],
)
def test_conditions_at_different_times_do_not_contradict(condition, effect):
    problem = strips.parse(
        f"""(define (domain d) (:predicates (on) (done)) (:action switch :effect (on))
          (:durative-action wait :parameters () :duration (= ?duration 2) :condition (and {condition})
            :effect {effect}))""",
        "(define (problem p) (:domain d) (:init) (:goal (done)))",
    )
    assert strips.explain(problem).status is strips.Status.NOT_FOUND
    assert strips.check(problem) == ()
