import random
import threading
from itertools import product

import pytest
from random_tasks import STRIPS, random_problem, reachable

import strips
from strips import Status
from strips.analysis.literals import separate_goals
from strips.analysis.no_plan import inquiry
from strips.analysis.relaxation import RelaxedWorld
from strips.limits.budget import Budget
from strips.model.formulas import And, Atom, Not
from strips.model.hierarchy import objects_of
from strips.model.validation import validate
from strips.model.world import World

ROOMS = """
Initial state: At(Hall), Door(Hall, Study), Door(Vault, Study), In(Gold, Vault), Free
Goal: Have(Gold), Seen(Study)
Actions:
  Go(x, y)
    Preconditions: At(x), Door(x, y)
    Effects: not At(x), At(y), Seen(y)
  Take(thing, room)
    Preconditions: At(room), In(thing, room), Free
    Effects: Have(thing), not Free, not In(thing, room)
  Drop(thing, room)
    Preconditions: At(room), Have(thing)
    Effects: Free, In(thing, room), not Have(thing)
"""
CAFE = """
Initial state: Coin
Goal: Seat, Tea, Coffee
Actions:
  Sit
    Effects: Seat
  BuyTea
    Preconditions: Coin
    Effects: Tea, not Coin
  BuyCoffee
    Preconditions: Coin
    Effects: Coffee, not Coin
"""


def texts(things):
    return [str(thing) for thing in things]


def test_the_chain_leads_to_a_swapped_fact_and_the_fix_is_checked():
    problem = strips.parse(ROOMS)
    found = strips.explain(problem)
    cause = found.causes[0]
    assert (found.status, cause.kind, str(cause.condition)) == (Status.UNSOLVABLE, "missing", "(door study vault)")
    assert texts(reason.condition for reason in cause.chain) == ["(have gold)", "(at vault)", "(door study vault)"]
    assert [reason.providers for reason in cause.chain] == [("take",), ("go",), ()]
    assert found.unblocking.facts == (cause.condition,)
    assert validate(problem, found.unblocking.plan, state=(*problem.init, cause.condition))
    assert (texts(found.unreachable_goals), found.conflicting_goals) == (["(have gold)"], ())
    assert (texts(found.partial_plan), found.reached_maximal) == (["(go hall study)"], True)


def test_a_forgotten_initial_fact_shows_as_a_circle():
    found = strips.explain(strips.parse(ROOMS.replace("At(Hall),", "Door(Study, Hall), Door(Study, Vault),")))
    assert (found.causes[0].kind, found.causes[0].predicate) == ("circular", "at")
    assert [fact.predicate for fact in found.unblocking.facts] == ["at"]


def test_several_faults_are_all_named_and_all_mended():
    goals = ", ".join(f"Done(Job{number})" for number in range(30))
    problem = strips.parse(f"""
        Initial state: Alarm, {goals.replace("Done", "Job")}, Office(Here)
        Goal: {goals}, Paid
        Actions:
          Do(x)
            Preconditions: Job(x), Tool, not Alarm
            Effects: Done(x)""")
    found = strips.explain(problem)
    assert {cause.predicate for cause in found.causes[:3]} == {"tool", "alarm", "paid"}
    assert set(texts(found.unblocking.facts)) == {"(tool)", "(not (alarm))", "(paid)"}


def test_a_type_without_objects_is_named():
    problem = strips.parse(
        """(define (domain d) (:types truck place) (:predicates (served ?p - place))
             (:action serve :parameters (?t - truck ?p - place) :effect (served ?p)))""",
        "(define (problem p) (:domain d) (:objects home - place) (:init) (:goal (served home)))",
    )
    assert "serve needs an object of type truck, but there is none" in strips.explain(problem).causes[0].text


def test_goals_that_compete():
    found = strips.explain(strips.parse(CAFE))
    exported = found.as_json()
    assert (exported["status"], exported["conflicting_goals"]) == ("unsolvable", ["(tea)", "(coffee)"])
    assert (found.conflict_minimal, found.reached_maximal, found.stopped) == (True, True, None)
    assert texts(found.reached_goals) == ["(seat)", "(tea)"]
    assert (found.causes[0].kind, found.causes[0].predicate) == ("used_up", "coin")
    assert "No action restores it." in found.causes[0].text


def test_nothing_is_called_minimal_or_maximal_without_proof(monkeypatch):
    monkeypatch.setattr(inquiry, "PATIENCE", float("-inf"))
    found = strips.explain(strips.parse(CAFE))
    assert (found.status, found.stopped) == (Status.UNSOLVABLE, Status.NOT_FOUND)
    assert (len(found.conflicting_goals), found.conflict_minimal, found.reached_maximal) == (3, False, False)
    assert "Fewer of them may already conflict." in str(found)


def test_a_limit_gives_no_verdict():
    cancel = threading.Event()
    cancel.set()
    for limit, status in ({"time_limit": 0}, Status.OUT_OF_TIME), ({"cancel": cancel}, Status.CANCELLED):
        found = strips.explain(strips.parse(CAFE), **limit)
        assert (found.status, found.conflicting_goals, len(found.undecided_goals)) == (status, (), 3)
        assert str(found).startswith("No plan was found, and none was ruled out")


def all_atoms(problem):
    return [
        Atom(predicate, args)
        for predicate, parameters in problem.domain.predicates.items()
        for args in product(*[objects_of(problem, types) for _, types in parameters])
    ]


@pytest.mark.parametrize("switches", [STRIPS, STRIPS | {"negation": True}, {"axioms": True}, {}])
def test_every_claim_agrees_with_brute_force(switches):
    unsolvable = 0
    for seed in range(15):
        rng, problem = random.Random(seed), random_problem(seed, **switches)
        atoms = all_atoms(problem)
        extra = [rng.choice([atom, atom, Not(atom)]) for atom in rng.sample(atoms, min(2, len(atoms)))]
        problem = problem.replace(goal=And((problem.goal, *extra)))
        worlds = [World(problem, state) for state in reachable(problem)]

        def possible(goals, worlds=worlds):
            return any(world.holds(And(tuple(goals))) for world in worlds)

        relaxation = RelaxedWorld(problem, Budget())
        assert all(relaxation.allows(f) for atom in atoms for f in (atom, Not(atom)) if possible([f])), seed
        found, goals = strips.explain(problem), separate_goals(problem)
        assert (found.status is Status.SOLVED) == possible(goals), seed
        if found.status is Status.SOLVED:
            continue
        unsolvable += 1
        assert str(found).startswith("There is no plan.")
        assert list(found.unreachable_goals) == [goal for goal in goals if not possible([goal])], seed
        conflict = set(found.conflicting_goals)
        assert bool(conflict) == found.conflict_minimal == (not possible(set(goals) - set(found.unreachable_goals)))
        assert not conflict or (not possible(conflict) and all(possible(conflict - {goal}) for goal in conflict))
        assert found.reached_maximal and validate(problem, found.partial_plan or (), goal=And(found.reached_goals))
        assert not any(possible([*found.reached_goals, goal]) for goal in set(goals) - set(found.reached_goals)), seed
        for cause in found.causes:
            assert not any(possible([each]) for link in cause.chain for each in (link.condition, *link.lacks)), seed
        if found.unblocking:
            facts, wanted, plan = found.unblocking
            state = {*problem.init, *facts} - {each for f in facts if isinstance(f, Not) for each in (f, f.part)}
            assert validate(problem, plan, state=state, goal=And(wanted)), seed
    assert unsolvable >= 5


def test_a_long_chain_is_kept_whole_and_shown_by_its_ends():
    actions = "".join(f"Make{n}\nPre: Part{n - 1}\nEffects: Part{n}\n" for n in range(1, 101))
    found = strips.explain(strips.parse(f"Init: Bench\nGoal: Part100\nActions:\n{actions}"))
    assert (len(found.causes[0].chain), texts(found.unblocking.facts)) == (101, ["(part0)"])
    assert "through 89 more conditions" in str(found) and "through 88 more" in strips.to_dot(found)


def test_a_shortage_of_two_things_at_once_still_has_a_cause():
    found = strips.explain(strips.parse(CAFE.replace(": Coin", ": Coin, Cup").replace("not Coin", "not Coin, not Cup")))
    assert found.causes[0].kind == "used_up" and found.causes[0].predicate in ("coin", "cup")
