"""A `StateSpace` means what `model` means."""

import math
import pickle
from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush
from pathlib import Path
from random import Random

import numpy as np
import pytest
from random_tasks import STRIPS, brute_force, random_problem, reachable, successors

import strips
from strips import InputError, LimitReached, StateSpace, Status
from strips.planner.space import distances

EXAMPLES = Path(__file__).parents[2] / "examples"
DELIVERY = strips.load(EXAMPLES / "delivery/domain.pddl", EXAMPLES / "delivery/problem.pddl")
SUSSMAN = strips.load(EXAMPLES / "sussman.strips")
TANK = strips.parse(
    """(define (domain d) (:predicates (open)) (:functions (level) (spare) (total-cost))
      (:action open :precondition (not (open)) :effect (and (open) (assign (spare) 7) (increase (total-cost) 0.5)))
      (:action fill :precondition (and (open) (< (level) 0.3))
        :effect (and (increase (level) 0.1) (increase (total-cost) (* 10 (level))))))""",
    "(define (problem p) (:domain d) (:init (= (level) 0)) (:goal (= (level) 0.3)) (:metric minimize (total-cost)))",
)


@pytest.mark.parametrize("seed", range(25))
def test_the_graph_is_the_one_that_the_model_gives(seed):
    problem = random_problem(seed, **STRIPS | {"negation": True} if seed % 3 == 0 else {"huge_costs": False})
    space = StateSpace(problem)
    graph = space.explore()
    states = [space.unpack(packed) for packed in graph.states]
    assert len(states) == len(set(states)) and set(states) == set(reachable(problem))
    assert graph.states[0] == space.initial and [space.pack(state) for state in states] == graph.states.tolist()
    bits, masks = space.bits(graph.states), space.masks(graph.states)
    for number, (packed, state) in enumerate(zip(graph.states, states, strict=True)):
        indices = space.applicable(packed)
        own = {(space.steps[i], space.cost(packed, i), space.unpack(space.successor(packed, i))) for i in indices}
        assert own == set(successors(problem, state))
        assert sorted(graph.edges[graph.edges[:, 0] == number, 1]) == indices == np.flatnonzero(masks[number]).tolist()
        assert bits[number].tolist() == [atom in state for atom in space.atoms]
        assert space.is_goal(packed) == strips.holds(problem, state, problem.goal) == (number in graph.goals)
    for number in range(0, len(states), 7):
        best = brute_force(problem.replace(init=tuple(states[number])))
        assert graph.distance[number] == (math.inf if best is None else float(best))
    for (source, step, target), optimal in zip(graph.edges, graph.optimal, strict=True):
        through = graph.distance[target] + float(space.cost(graph.states[source], step))
        assert optimal == (through < math.inf and math.isclose(through, graph.distance[source]))
    assert space.distances(graph.states[::-1]).tolist() == graph.distance[::-1].tolist()
    for name in ("max", "ff", "add", "landmarks", "goals"):
        estimates = np.array(list(map(space.heuristic(name), graph.states)))
        assert (estimates[graph.distance < math.inf] < math.inf).all()
        assert name != "max" or (estimates <= graph.distance).all()
    assert all(len(group & state) <= 1 for group in space.mutex_groups for state in states)
    if result := space.search("ff"):
        passed = [space.unpack(space.initial)]
        for step in result.plan:
            passed += [after for each, _, after in successors(problem, passed[-1]) if each == step][:1]
        assert all(any(landmark & state for state in passed) for landmark in space.landmarks) or len(
            space.steps
        ) != len(set(space.steps))


def test_heuristics_are_in_the_problems_own_costs():
    domain = """(define (domain d) (:predicates (a) (b) (c)) (:functions (total-cost))
      (:action a :effect (and (a) (increase (total-cost) 1000.5)))
      (:action b :precondition (a) :effect (and (b) (increase (total-cost) 2)))
      (:action c :precondition (a) :effect (and (c) (increase (total-cost) 3))))"""
    text = "(define (problem p) (:domain d) (:init) (:goal (and (b) (c))) (:metric minimize (total-cost)))"
    space = StateSpace(strips.parse(domain, text))
    values = {name: space.heuristic(name)(space.initial) for name in ("max", "add", "ff", "lmcut", "goals")}
    assert values == {"max": 1003.5, "add": 2006, "ff": 1005.5, "lmcut": 1005.5, "goals": 2}


def test_numbers():
    space = StateSpace(TANK)
    graph = space.explore()
    assert graph.distance.tolist() == [3.5, 3, 3, 2, 0] == space.distances(graph.states).tolist()
    values = dict(zip(map(str, space.terms), space.values(graph.states).T.tolist(), strict=True))
    assert values["(level)"] == [0, 0, 0.1, 0.2, 0.3] and math.isnan(values["(spare)"][0])
    state = space.unpack(graph.states[2])
    assert state.values["(level)"] == Fraction(1, 10) and space.pack(state) == graph.states[2]
    assert space.search(lambda _: 0, "astar", admissible=True).plan.cost == 3.5
    assert list(map(space.heuristic("goals"), graph.states)) == [1, 1, 1, 1, 0]
    with pytest.raises(InputError, match="outside the space"):
        space.pack(state, {"(level)": 0.125})


def test_atoms_that_never_change_may_be_left_out_but_not_some_of_them():
    space = StateSpace(DELIVERY)
    whole = space.unpack(space.initial)
    assert space.pack([str(atom) for atom in space.atoms if atom in whole]) == space.initial
    road = next(atom for atom in whole if atom.predicate == "next")
    for state in (whole - {road}, whole | max(space.mutex_groups, key=len)):
        with pytest.raises(InputError, match="outside the space"):
            space.pack(state)


def test_foreign_bytes_and_wrong_steps_are_refused():
    space = StateSpace(DELIVERY)
    for bad in (b"", "text", None, space.initial + b"1", b"\xff" * (len(space.initial) - 1) + space.initial[-1:]):
        for call in (space.applicable, space.unpack, space.heuristic("ff"), lambda bad: space.bits([bad])):
            with pytest.raises(ValueError, match="not a packed state"):
                call(bad)
    with pytest.raises(ValueError, match="does not apply"):
        space.successor(space.initial, int(np.flatnonzero(~space.masks(space.initial))[0]))
    with pytest.raises(IndexError):
        space.successor(space.initial, -1)
    assert space.bits([]).shape == (0, len(space.atoms))


@pytest.mark.parametrize("problem", [DELIVERY, SUSSMAN])
def test_walks_follow_steps_and_repeat_by_seed_also_after_pickling(problem):
    space = StateSpace(problem)
    walks = space.walks(2, 20, seed=0)
    assert walks.shape == (2, 21) and space.bits(walks).shape == (2, 21, len(space.atoms))
    for before, after in zip(walks[:, :-1].flat, walks[:, 1:].flat, strict=True):
        assert after in [space.successor(before, i) for i in space.applicable(before)]
    assert (space.walks(500, 20, seed=0)[:2] == walks).all()
    copy = pickle.loads(pickle.dumps(space))
    assert (copy.atoms, copy.steps) == (space.atoms, space.steps)
    assert (copy.walks(2, 20, seed=0) == walks).all() and (space.walks(2, 20, seed=1) != walks).any()


@pytest.mark.parametrize("seed", range(12))
def test_only_an_admissible_heuristic_proves_anything(seed):
    problem = random_problem(seed, huge_costs=False)
    space, best = StateSpace(problem), brute_force(problem)
    graph = space.explore()
    exact = dict(zip(graph.states.tolist(), graph.distance * 0.999, strict=True)).__getitem__
    for engine in ("greedy", "weighted", "astar", "breadth-first"):
        for admissible in (False, True):
            result = space.search(lambda states: np.array(list(map(exact, states))), engine, True, admissible)
            assert bool(result) == (best is not None)
            if result.plan is None:
                trusted = admissible or engine == "breadth-first" or result.reason
                assert result.status is (Status.UNSOLVABLE if trusted else Status.NOT_FOUND)
            elif result.plan.cost:
                assert result.optimal == (engine == "astar" and admissible)
                assert not result.optimal or result.plan.cost == best
        if best:
            assert space.search(exact, engine, max_cost=best).plan.cost == best
            assert space.search("max", engine, max_cost=best - Fraction(1, 1000)).status is Status.NOT_FOUND


def test_greedy_search_heeds_small_and_negative_estimates():
    space = StateSpace(DELIVERY)
    graph = space.explore()
    distance = dict(zip(graph.states.tolist(), graph.distance, strict=True))
    for scaled in (lambda packed: distance[packed] * 1e-12, lambda packed: distance[packed] - 1000):
        result = space.search(scaled)
        assert result.stats["expanded"] < 2 * len(result.plan) < result.stats["generated"]


@pytest.mark.parametrize("error", [KeyError("x"), MemoryError(), StopIteration(), LimitReached(Status.OUT_OF_TIME)])
def test_a_heuristics_exception_reaches_the_caller_whole(error):
    def fail(_):
        raise error

    with pytest.raises(type(error)) as raised:
        StateSpace(SUSSMAN).search(fail)
    assert raised.value is error and raised.traceback[-1].name == "fail"


@pytest.mark.parametrize(("answer", "batched"), [(None, False), (math.nan, False), ([], True), (1, True)])
def test_an_answer_that_is_no_estimate_is_an_error(answer, batched):
    with pytest.raises((TypeError, ValueError), match="heuristic"):
        StateSpace(SUSSMAN).search(lambda _: answer, batched=batched)


def test_limits():
    space = StateSpace(DELIVERY)
    assert space.search("ff", time_limit=0).status is Status.OUT_OF_TIME
    for call in (space.explore, lambda **limits: space.distances([space.initial], **limits)):
        for limits in ({"time_limit": 0}, {"memory_limit": 0.001}, {"work_limit": 100}):
            with pytest.raises(LimitReached):
                call(**limits)
    assert space.distances(space.initial) == 50


def test_a_planner_pickles():
    planner = strips.Planner(SUSSMAN)
    assert planner.solve().plan == pickle.loads(pickle.dumps(planner)).solve().plan


def test_a_durative_action_is_one_whole_step():
    folder = Path(__file__).parents[1] / "cases/duration-two-robots"
    space = StateSpace(strips.load(folder / "domain.pddl", folder / "problem.pddl"))
    graph, plan = space.explore(), strips.solve(space.problem).plan
    assert graph.distance[0] == sum(step.duration for step in plan)
    assert [space.pack(space.unpack(packed)) for packed in graph.states] == graph.states.tolist()
    with pytest.raises(strips.UnsupportedError, match="durative"):
        space.search("ff")


@pytest.mark.parametrize("places", [3, 20, 260], ids=["one byte", "fields across bytes", "too wide for a sieve"])
def test_steps_on_the_packed_words_are_the_models(places):
    """`drop` deletes a fact that it does not need, from a field that may hold another."""
    domain = """(define (domain d) (:types car place) (:constants p0 p1 - place)
      (:predicates (at ?c - car ?p - place) (next ?p ?q - place) (lit ?c - car))
      (:action go :parameters (?c - car ?p ?q - place) :precondition (and (at ?c ?p) (next ?p ?q))
        :effect (and (at ?c ?q) (not (at ?c ?p))))
      (:action light :parameters (?c - car) :precondition (and (not (lit ?c)) (not (at ?c p0))) :effect (lit ?c))
      (:action drop :parameters (?c - car) :precondition (lit ?c) :effect (and (not (lit ?c)) (not (at ?c p1)))))"""
    cars, roads = range(7 if places < 100 else 2), " ".join(f"(next p{i} p{(i + 1) % places})" for i in range(places))
    problem = strips.parse(
        domain,
        f"""(define (problem p) (:domain d)
        (:objects {" ".join(f"c{i}" for i in cars)} - car {" ".join(f"p{i}" for i in range(2, places))} - place)
        (:init {roads} {" ".join(f"(at c{i} p0)" for i in cars)}) (:goal (and (at c0 p2) (not (lit c1)))))""",
    )
    space = StateSpace(problem)
    assert any(len(group) == places for group in space.mutex_groups)
    for packed in space.walks(2, 40, seed=1).flat:
        state = space.unpack(packed)
        own = {space.steps[i]: space.unpack(space.successor(packed, i)) for i in space.applicable(packed)}
        assert own == {step: strips.successor(problem, state, step) for step in strips.applicable(problem, state)}
        assert space.bits(packed).tolist() == [atom in state for atom in space.atoms]
        assert space.is_goal(packed) == strips.holds(problem, state, problem.goal)


@pytest.mark.parametrize("seed", range(8))
def test_distances_stay_exact_when_abstractions_take_over(seed, monkeypatch):
    """Also from states that the initial one does not lead to."""
    monkeypatch.setattr(distances, "FIRST_ROUND", 2000)
    problem = random_problem(seed, **STRIPS | {"negation": True} if seed % 2 else {"huge_costs": False})
    space, random = StateSpace(problem), Random(seed)
    packeds = space.walks(3, 3, seed).ravel().tolist()
    for _ in range(10):
        with suppress(InputError):
            packeds.append(space.pack([atom for atom in space.atoms if random.random() < 0.3]))
    best = [cheapest_from(space, packed) for packed in packeds]
    assert space.distances(packeds).tolist() == pytest.approx(best)


def cheapest_from(space, start):
    queue, closed = [(0, start)], set()
    while queue:
        cost, state = heappop(queue)
        if space.is_goal(state):
            return float(cost)
        for index in () if state in closed else space.applicable(state):
            heappush(queue, (cost + space.cost(state, index), space.successor(state, index)))
        closed.add(state)
    return math.inf


def test_distances_of_a_task_that_is_hard_for_lm_cut():
    shelves, books = range(8), range(5)
    ways = " ".join(f"(way s{i} s{(i + 1) % 8}) (way s{(i + 1) % 8} s{i})" for i in shelves)
    problem = strips.parse(
        """(define (domain d) (:types book shelf)
          (:predicates (at ?s - shelf) (on ?b - book ?s - shelf) (held ?b - book) (way ?s ?t - shelf) (free))
          (:action go :parameters (?s ?t - shelf) :precondition (and (at ?s) (way ?s ?t))
            :effect (and (at ?t) (not (at ?s))))
          (:action take :parameters (?b - book ?s - shelf) :precondition (and (at ?s) (on ?b ?s) (free))
            :effect (and (held ?b) (not (on ?b ?s)) (not (free))))
          (:action put :parameters (?b - book ?s - shelf) :precondition (and (at ?s) (held ?b))
            :effect (and (on ?b ?s) (free) (not (held ?b)))))""",
        f"""(define (problem p) (:domain d)
          (:objects {" ".join(f"s{i}" for i in shelves)} - shelf {" ".join(f"b{i}" for i in books)} - book)
          (:init (free) (at s0) {ways} {" ".join(f"(on b{i} s{i})" for i in books)})
          (:goal (and {" ".join(f"(on b{i} s{(i + 4) % 8})" for i in books)})))""",
    )
    space = StateSpace(problem)
    graph = space.explore()
    assert (space.distances(graph.states[::4000], work_limit=500_000_000) == graph.distance[::4000]).all()
