"""The formal model, held against its definitions."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as some
from random_tasks import STRIPS, brute_force, random_problem

from strips.api.ground_sets import to_sets
from strips.api.sets import from_sets
from strips.api.states import applicable, holds, state, successor, validate
from strips.errors import InputError, UnsupportedError
from strips.model.formulas import Atom

P = frozenset({"p", "q", "lit", "At(A)", "At(B)", "On(A, B)"})
NAMES = ("one", "two", "Move(A, B)", "Move(B, A)")
subsets = some.frozensets(some.sampled_from(sorted(P)), max_size=2)
operators = some.fixed_dictionaries(dict.fromkeys(NAMES, some.tuples(subsets, subsets, subsets, subsets)))
tasks = some.tuples(some.just(P), operators, subsets, some.tuples(subsets, subsets))
plans = some.lists(some.sampled_from(NAMES), max_size=6)


def applies(operator, true):
    return operator[0] <= true and not operator[1] & true


def result(O, true, plan):
    for name in plan:
        true = true - O[name][3] | O[name][2] if applies(O[name], true) else true
    return true


@given(tasks, plans)
def test_successor_is_total(task, plan):
    _, O, I, _ = task
    problem, expected = from_sets(*task), result(O, I, plan)
    reached = successor(problem, I, plan)
    assert {name for name in P if name in reached} == expected
    assert len(reached) == len(expected)
    assert len(applicable(problem, reached)) == sum(applies(operator, expected) for operator in O.values())


@given(tasks, plans)
def test_validation_follows_the_definition(task, plan):
    _, O, I, G = task
    problem, satisfied = from_sets(*task), applies(G, result(O, I, plan))
    stuck = next((i for i, name in enumerate(plan) if not applies(O[name], result(O, I, plan[:i]))), None)
    assert validate(problem, plan, strict=False).valid == satisfied == holds(problem, successor(problem, I, plan))
    assert validate(problem, plan).valid == (satisfied and stuck is None)
    assert validate(problem, plan).index == stuck


@given(tasks)
def test_the_sets_come_back(task):
    sets = to_sets(from_sets(*task))
    assert sets[1:] == task[1:]
    assert {"p", "q", "lit"} <= sets.P <= P


@pytest.mark.parametrize("seed", range(12))
def test_ground_sets_are_the_same_task(seed):
    extras = dict.fromkeys(("typing", "negation", "constants", "quantified_effects"), True)
    problem = random_problem(seed, **STRIPS | extras)
    assert brute_force(from_sets(*to_sets(problem, prune=seed % 2))) == brute_force(problem)


@pytest.mark.parametrize(
    ("sets", "message"),
    [
        (({"lit"}, {}, {"lot"}, ((), ())), "in I: unknown condition 'lot'; did you mean 'lit'"),
        (({"p"}, {"o": ((), (), {"q"}, ())}, (), ((), ())), "in the operator 'o': unknown condition 'q'"),
        (({"p"}, {}, (), ((), {"q"})), "in G: unknown condition 'q'"),
        (({"p"}, {"o": ((), ())}, (), ((), ())), "expected 4 sets"),
        (({"p", "P"}, {}, (), ((), ())), "are one name"),
        (({"p", "p(a)"}, {}, (), ((), ())), "two numbers of arguments"),
        (({"not p"}, {}, (), ((), ())), "expected a name"),
    ],
)
def test_bad_sets_are_errors(sets, message):
    with pytest.raises(InputError, match=message):
        from_sets(*sets)


def test_what_the_formal_model_lacks_is_refused_by_name():
    with pytest.raises(UnsupportedError, match="derived predicates"):
        to_sets(random_problem(0, axioms=True))


def test_a_state_is_a_set_of_atoms():
    problem = from_sets(P, {}, {"p", "On(A, B)"}, ((), ()))
    start, atoms = state(problem), frozenset({Atom("p"), Atom("on", ("a", "b"))})
    assert start == atoms == pickle.loads(pickle.dumps(start))
    assert {atoms: 1}[start] == 1
    assert all(each in start for each in ("(on a b)", "On(A,B)", "p", "(P)", Atom("p")))
    assert not any(each in start for each in ("(on b a)", "", 3, Atom("q")))
    assert state(problem, start | {"q"}) == atoms | {Atom("q")}
    assert state(problem, start - {"(p)"}) == atoms - {Atom("p")}
    assert start & {"p", "q"} == {Atom("p")}
    with pytest.raises(InputError, match="unknown predicate"):
        applicable(problem, start | {Atom("zzz")})


def test_many_operators_may_share_a_name():
    places = [f"At(R{i})" for i in range(20)]
    moves = {f"Move(R{i}, R{i + 1})": ({places[i]}, (), {places[i + 1]}, {places[i]}) for i in range(19)}
    problem = from_sets(places, moves, places[:1], (places[-1:], ()))
    assert validate(problem, list(moves)).cost == 19
    assert validate(problem, "Move(R1, R2)").reason == "step 1, Move(R1, R2), does not apply: At(R1) does not hold"
    assert "no action named 'move' takes these arguments" in validate(problem, "Move(R0, R2)").reason


@pytest.mark.parametrize("goal", [{"At(B)", "lit"}, ["At(B)", "lit"], [("at", "b"), ("lit",)], ({"At(B)", "lit"}, ())])
def test_an_action_may_be_pre_add_del_and_the_goal_one_set(goal):
    F, walk, switch = {"At(A)", "At(B)", "lit"}, ({"At(A)"}, {"At(B)"}, {"At(A)"}), ({"At(A)"}, {"lit"}, set())
    problem = from_sets(F, {"walk": walk, "switch": switch}, {"At(A)"}, goal)
    assert to_sets(problem).O["walk"] == ({"At(A)"}, set(), {"At(B)"}, {"At(A)"})
    assert to_sets(problem).G == ({"At(B)", "lit"}, set())
    assert brute_force(from_sets(F, [walk, switch], {"At(A)"}, goal)) == 2
