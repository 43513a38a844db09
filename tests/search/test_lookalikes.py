import pytest
from state_spaces import grounded

import strips
from strips.ground.twins import twins
from strips.limits.budget import Budget
from strips.search.recipes import LAZY, TIMETABLES, WIDTH, alone
from strips.search.session import Search

DOMAIN = """(define (domain pigeons) (:requirements :typing) (:types bird hole)
  (:predicates (out ?b - bird) (in ?b - bird ?h - hole) (home ?b - bird) (empty ?h - hole) (fat ?b - bird))
  (:action enter :parameters (?b - bird ?h - hole) :precondition (and (out ?b) (empty ?h))
    :effect (and (in ?b ?h) (home ?b) (not (out ?b)) (not (empty ?h))))
  (:action leave :parameters (?b - bird ?h - hole) :precondition (in ?b ?h)
    :effect (and (out ?b) (empty ?h) (not (in ?b ?h)) (not (home ?b)))))"""
PRUNING = next(slot for slot in TIMETABLES["first plan"] if slot.name == "lookalikes")._replace(joins=0)


def pigeons(birds, holes, init="", goal=""):
    birds, holes = [f"b{n}" for n in range(birds)], [f"h{n}" for n in range(holes)]
    init += "".join([*(f"(out {bird})" for bird in birds), *(f"(empty {hole})" for hole in holes)])
    goal += "".join(f"(home {bird})" for bird in birds)
    objects = f"{' '.join(birds)} - bird {' '.join(holes)} - hole"
    problem = f"(define (problem p) (:domain pigeons) (:objects {objects}) (:init {init}) (:goal (and {goal})))"
    return strips.parse(DOMAIN, problem)


def searched(problem, *timetable):
    search = Search(grounded(problem), Budget())
    search.twins = lambda budget: twins(problem, budget)
    search.until_plan(timetable)
    return search


@pytest.mark.parametrize(
    ("init", "goal", "expected"),
    [
        ("", "", {0: 0, 1: 0, 2: 0, 3: 3, 4: 3}),
        ("(home b0)", "", {0: 0, 1: 0, 2: 0, 3: 3, 4: 3}),
        ("(fat b0)", "", {1: 1, 2: 1, 3: 3, 4: 3}),
        ("", "(in b2 h0)", {0: 0, 1: 0}),
        ("", "(not (out b1))", {0: 0, 2: 0, 3: 3, 4: 3}),
    ],
)
def test_only_the_goal_and_static_atoms_tell_objects_apart(init, goal, expected):
    assert twins(pigeons(3, 2, init, goal), Budget()) == expected


@pytest.mark.parametrize("recipe", [LAZY, WIDTH])
def test_a_search_without_lookalikes_ends_far_sooner_but_proves_nothing(recipe):
    whole, pruned = searched(pigeons(7, 6), alone(recipe)), searched(pigeons(7, 6), alone(recipe), PRUNING)
    assert (whole.proved, pruned.proved) == (True, False)
    assert pruned.budget.work < whole.budget.work / 20
    assert len(searched(pigeons(7, 7), alone(recipe), PRUNING).plan) == 7


def test_the_default_still_proves_that_there_is_no_plan():
    assert strips.solve(pigeons(12, 11)).status is strips.Status.UNSOLVABLE
