from pathlib import Path

import pytest

import strips
from strips.analysis import lint

EXAMPLES = Path(__file__).parents[2] / "examples"

DOMAIN = """(define (domain d) (:types place truck)
  (:predicates (at ?p - place) (road ?a ?b - place) (key) (open) (paid) (dry ?p - place))
  (:action go :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b)) :effect (and (at ?b) (not (at ?a))))
  (:action unlock :parameters (?p - place) :precondition (key) :effect (open))
  (:action swim :parameters (?p - place) :precondition (and (at ?p) (dry ?p)) :effect (open))
  (:action drive :parameters (?t - truck) :effect (open)))"""
PROBLEM = """(define (problem p) (:domain d) (:objects a b c - place)
  (:init (at a) (road a b) (dry c)) (:goal (and (at b) (at c) (paid))))"""


def messages(problem):
    return [(each.line, each.message) for each in strips.check(problem) if each not in problem.warnings]


def test_each_kind_of_warning_with_its_place():
    assert messages(strips.parse(DOMAIN, PROBLEM)) == [
        (4, "action 'unlock' never uses its parameter ?p"),
        (6, "action 'drive' never uses its parameter ?t"),
        (2, "no object has the type 'truck'"),
        (2, "the goal (at c) is unreachable"),
        (2, "the goal (paid) is not in the initial state, and no action adds it"),
        (4, "action 'unlock' can never apply: (key) can never hold"),
        (5, "action 'swim' can never apply: its preconditions never hold for the same objects"),
        (6, "action 'drive' can never apply: no object fits its parameter ?t"),
    ]


def test_a_task_too_large_to_explore_still_gets_the_cheap_checks(monkeypatch):
    monkeypatch.setattr(lint, "MOST_WORK", 0)
    found = [message for _, message in messages(strips.parse(DOMAIN, PROBLEM))]
    assert found[3:] == ["the goal (paid) is not in the initial state, and no action adds it"]


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.strips")), ids=lambda path: path.name)
def test_a_sound_model_has_none(path):
    assert messages(strips.load(path)) == []


def changed(name, old, new):
    text = (EXAMPLES / f"{name}.strips").read_text(encoding="utf-8")
    assert old in text
    return [message for _, message in messages(strips.parse(text.replace(old, new)))]


def test_a_delete_that_every_action_forgets():
    assert changed("monkey", "not At(X), ", "") == [
        f"action '{name}' adds At(Y) but does not delete At(X), so both hold; is a delete missing?"
        for name in ("Move", "MoveBox")
    ]


def test_a_delete_that_the_other_actions_have():
    (warning,) = changed("sussman", "Delete: OnTable(b), Clear(to)", "Delete: Clear(to)")
    assert warning.startswith("action 'Stack' adds On(b, to) but does not delete OnTable(b)")


def test_conditions_that_exclude_each_other():
    assert changed("sussman", "Pre: OnTable(b),", "Pre: OnTable(b), On(b, to),")[0] == (
        "action 'Stack' needs both OnTable(b) and On(b, to), which seem never to hold together"
    )
