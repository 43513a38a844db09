import random
from fractions import Fraction

import pytest
from random_tasks import random_problem, reachable

import strips
from strips import Observation, Snapshot, action
from strips.execution.exclusion import Exclusion, key_of
from strips.limits.budget import Budget

ACTIONS = [
    action("move", "?r - robot ?a ?b - room", pre="(at ?r ?a)", add="(at ?r ?b)", delete="(at ?r ?a)"),
    action(
        "pick",
        "?r - robot ?x - box ?a - room",
        pre=["(at ?r ?a)", "(at ?x ?a)", "(free ?r)"],
        add="(holds ?r ?x)",
        delete=["(at ?x ?a)", "(free ?r)"],
    ),
    action(
        "drop",
        "?r - robot ?x - box ?a - room",
        pre=["(at ?r ?a)", "(holds ?r ?x)"],
        add=["(at ?x ?a)", "(free ?r)"],
        delete="(holds ?r ?x)",
    ),
    action("clean", "?a - room", pre="(dirty ?a)", delete="(dirty ?a)"),
    action("smash", "?x - box", pre="(whole ?x)", add="(broken ?x)", delete="(whole ?x)"),
]
PREDICATES = ["(at ?x ?a - object)", "(holds ?r ?x)", "(free ?r)", "(dirty ?a)", "(whole ?x)", "(broken ?x)"]
HOUSE = strips.build_domain(types="robot box room", predicates=PREDICATES, actions=ACTIONS)


class Watcher:
    def __init__(self, seen):
        self.seen = seen

    def perform(self, step):
        raise AssertionError(step)

    def observe(self):
        return self.seen


def believed(init, seen, domain=HOUSE, objects="r s - robot x y - box a b c - room"):
    problem = strips.build_problem(domain, objects=objects, init=init, goal=[])
    return " ".join(sorted(map(str, strips.execute(problem, Watcher(seen)).state)))


@pytest.mark.parametrize(
    ("init", "true", "after"),
    [
        ("(at r a) (at s a)", "(at r b)", "(at r b) (at s a)"),
        ("(holds r x)", "(at x b)", "(at x b)"),
        ("(at x a) (free r) (free s)", "(holds r x)", "(free s) (holds r x)"),
        ("(holds r x)", "(holds r y)", "(holds r y)"),
        ("(broken x) (broken y)", "(whole x)", "(broken y) (whole x)"),
        # What is reported stays, and an invariant that did not hold says nothing.
        ("(at r a)", "(at r a) (at r b)", "(at r a) (at r b)"),
        ("(at r a) (at r b)", "(at r c)", "(at r a) (at r b) (at r c)"),
        # No step raises the number of boxes or of dirty rooms, but one is no reason against another.
        ("(at x a)", "(at y b)", "(at x a) (at y b)"),
        ("(dirty a)", "(dirty b)", "(dirty a) (dirty b)"),
        ("(whole x)", "(broken y)", "(broken y) (whole x)"),
    ],
)
def test_an_atom_seen_true_makes_false_what_excludes_it(init, true, after):
    assert believed(init, Observation(true)) == after


def test_exclusion_without_arguments_by_a_wild_delete_and_in_a_new_room():
    rooms = strips.from_sets(set("abc"), {x + y: ({x}, (), {y}, {x}) for x, y in ("ab", "ac")}, {"b"}, ((), ()))
    assert list(map(str, strips.execute(rooms, Watcher(Observation("c"))).state)) == ["(c)"]
    leave = strips.effect(delete="(at ?x)", forall="?x")
    jump = strips.build_domain(predicates=["(at ?x)"], actions=[action("jump", "?a", add="(at ?a)", effects=[leave])])
    assert believed("(at a)", Observation("(at b)"), jump, "a b") == "(at b)"
    assert believed("(at r a)", Observation("(at r d)", objects="d - room")) == "(at r d)"


@pytest.mark.parametrize("seed", range(40))
def test_no_step_makes_two_atoms_of_a_group_true(seed):
    problem = random_problem(seed)
    exclusion, states = Exclusion(problem, Budget()), list(reachable(problem))
    for state in random.Random(seed).sample(states, min(len(states), 8)):
        for step in strips.applicable(problem, state):
            after = strips.successor(problem, state, step)
            for atom, group in [(added, group) for added in after - state for group in exclusion.groups(added)]:
                old, new = (
                    [each for each in atoms if each.predicate in group and key_of(each, group) == key_of(atom, group)]
                    for atoms in (state, after)
                )
                assert len(old) > 1 or len(new) == 1


@pytest.mark.parametrize("false", ["(at $ a)", ["At($, A)"], "At($, a), Dirty(c)", {"(at $ a)": True}])
def test_false_takes_a_wild_card(false):
    assert believed("(at r a) (at s a) (at x a) (at y b)", Observation("(at s a)", false)) == "(at s a) (at y b)"


def test_a_mapping_is_honoured():
    seen = {"(dirty a)": False, "(dirty b)": True}
    assert believed("(dirty a) (free r)", Observation(seen)) == "(dirty b) (free r)"
    assert believed("(dirty a) (free r)", Snapshot(seen)) == believed("(dirty a)", seen) == "(dirty b)"
    for bad in (Observation(false=seen), Observation(false="(dirt $)"), Observation(false="(dirty $ a)")):
        with pytest.raises(strips.InputError):
            believed("(dirty a)", bad)


LAMP = strips.parse(
    """(define (domain d) (:predicates (on) (live) (fixed)) (:derived (live) (on))
      (:action off :parameters () :precondition (on) :effect (not (on)))
      (:action fix :parameters () :precondition (not (live)) :effect (fixed)))""",
    "(define (problem p) (:domain d) (:init (on)) (:goal (fixed)))",
)


@pytest.mark.parametrize("seen", [Observation("(live)"), Snapshot(["(on)", "(live)"])])
def test_a_derived_atom_that_is_seen_is_not_stored(seen):
    class Robot:
        sights = iter([seen])
        perform = staticmethod(lambda step: None)

        def observe(self):
            return next(self.sights, Observation())

    assert strips.execute(LAMP, Robot()).reached
    assert str(strips.Monitor(LAMP, ["(off)", "(fix)"]).next(["(on)", "(live)"]).step) == "(off)"


def test_a_derived_atom_cannot_be_set():
    with pytest.raises(strips.InputError, match="do not derive it"):
        strips.execute(LAMP, Watcher(Observation("(live)", "(on)")))
    with pytest.raises(strips.InputError, match="only axioms give"):
        strips.Simulator(LAMP, "after 1: (live)")


WALK = strips.parse(
    """(define (domain d) (:predicates (at ?p) (road ?a ?b)) (:functions (total-cost) (far ?a ?b))
      (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
        :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (far ?a ?b)))))""",
    """(define (problem p) (:domain d) (:objects a b c)
      (:init (at a) (road a b) (road b c) (road a c) (= (far a b) 1) (= (far b c) 1) (= (far a c) 9))
      (:goal (at c)) (:metric minimize (total-cost)))""",
)


class Walker:
    def __init__(self, *sights):
        self.sights, self.steps = iter(sights), []

    def perform(self, step):
        self.steps.append(str(step))

    def observe(self):
        return next(self.sights, Observation())


def test_a_robot_that_was_carried_off_is_in_one_place():
    robot = Walker(Observation("(at b)"))
    outcome = strips.execute(WALK, robot, plan=["(go a c)"])
    assert robot.steps == ["(go b c)"] and [str(atom) for atom in outcome.state if atom.predicate == "at"] == ["(at c)"]


def test_a_new_room_comes_with_its_distances():
    far = {"(far b d)": 0.5, "(far d c)": 2}
    robot = Walker(Observation(), Observation(["(road b d)", "(road d c)"], "(road b c)", objects="d", values=far))
    outcome = strips.execute(WALK, robot, optimal=True)
    assert robot.steps == ["(go a b)", "(go b d)", "(go d c)"]
    assert [event.plan.cost for event in outcome.events if isinstance(event, strips.Replanned)] == [Fraction(5, 2)]


@pytest.mark.parametrize(("far", "steps"), [(1.1, ["(go a b)", "(go b c)"]), (50, ["(go a c)"])])
def test_a_cost_that_rises_much_means_a_new_plan(far, steps):
    robot = Walker(Observation(values={"(far b c)": far}))
    assert strips.execute(WALK, robot, plan=["(go a b)", "(go b c)"], planning_time=5).reached
    assert robot.steps == steps
