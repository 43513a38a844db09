"""The indexed world against the definitions, written out with sets and every combination of objects."""

import itertools
import random

import pytest
from random_tasks import STRIPS, brute_force, random_problem

from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.formulas import And, Atom, Exists, Forall, Not, Or, Parameter
from strips.model.hierarchy import objects_of
from strips.model.plan import Step
from strips.model.problem import Action, Axiom, Domain, Effect, Problem
from strips.model.world import World

X, Y, Z = map(Parameter, ("?x", "?y", "?z"))


def bindings(problem, parameters, outer):
    for objects in itertools.product(*(objects_of(problem, types) for _, types in parameters)):
        yield outer | dict(zip((name for name, _ in parameters), objects, strict=True))


def ground(atom, binding):
    return Atom(atom.predicate, tuple(binding.get(term, term) for term in atom.args))


def true(problem, atoms, formula, binding):
    match formula:
        case Atom("=", _):
            return len(set(ground(formula, binding).args)) == 1
        case Atom():
            return ground(formula, binding) in atoms
        case Not(part):
            return not true(problem, atoms, part, binding)
        case And(parts) | Or(parts):
            return (all if isinstance(formula, And) else any)(true(problem, atoms, part, binding) for part in parts)
    each = (true(problem, atoms, formula.body, inner) for inner in bindings(problem, formula.parameters, binding))
    return all(each) if isinstance(formula, Forall) else any(each)


def signs(formula, positive=True):
    match formula:
        case Atom(predicate, _):
            return [(predicate, positive)]
        case Not(part):
            return signs(part, not positive)
        case And(parts) | Or(parts):
            return [sign for part in parts for sign in signs(part, positive)]
    return signs(formula.body, positive)


def closure(problem, stored):
    axioms, atoms = problem.domain.axioms, set(stored)
    levels = {axiom.head.predicate: 0 for axiom in axioms}
    for axiom in axioms * len(levels):
        needs = [levels[name] + (not positive) for name, positive in signs(axiom.body) if name in levels]
        levels[axiom.head.predicate] = max([levels[axiom.head.predicate], *needs])
    for level in sorted(set(levels.values())):
        size = None
        while size != len(atoms):
            size = len(atoms)
            for axiom in (axiom for axiom in axioms if levels[axiom.head.predicate] == level):
                found = (b for b in bindings(problem, axiom.parameters, {}) if true(problem, atoms, axiom.body, b))
                atoms |= {ground(axiom.head, binding) for binding in found}
    return atoms


def outcomes(problem, stored):
    """Each step that applies, with the state that each of its readings gives."""
    atoms, found = closure(problem, stored), {}
    for action in problem.domain.actions:
        for binding in bindings(problem, action.parameters, {}):
            if true(problem, atoms, action.precondition, binding):
                fired = [
                    (effect, inner)
                    for effect in action.effects
                    for inner in bindings(problem, effect.parameters, binding)
                    if true(problem, atoms, effect.condition, inner)
                ]
                add = {ground(atom, inner) for effect, inner in fired for atom in effect.add}
                delete = {ground(atom, inner) for effect, inner in fired for atom in effect.delete}
                found.setdefault(Step(action.name, tuple(binding.values())), []).append(stored - delete | add)
    return found


def check_walk(problem, rng):
    world, stored = World(problem), set(problem.init)
    for _ in range(8):
        atoms, expected = closure(problem, stored), outcomes(problem, stored)
        for name, parameters in problem.domain.predicates.items():
            for args in itertools.product(problem.objects, repeat=len(parameters)):
                assert world.holds(Atom(name, args)) == (Atom(name, args) in atoms)
        assert world.holds(problem.goal) == true(problem, atoms, problem.goal, {}) == (not world.unmet(problem.goal))
        assert not any(true(problem, atoms, part, {}) for part in world.unmet(problem.goal))
        assert world.applicable() == sorted(expected)
        if not expected:
            return
        step = rng.choice(sorted(expected))
        assert len(world.readings(step)) == len(expected[step])
        reading = rng.randrange(len(expected[step]))
        add, delete = world.changes(step, reading)
        earlier = world.atoms() if rng.random() < 0.3 else set(stored)
        assert world.apply(step, reading)
        assert earlier == stored
        assert (stored | set(add)) - set(delete) == expected[step][reading]
        stored = expected[step][reading]
    assert world.atoms() == stored


@pytest.mark.parametrize("seed", range(60))
def test_a_random_walk_follows_the_definitions(seed):
    check_walk(random_problem(seed), random.Random(seed))


def test_the_random_tasks_are_a_mix():
    costs = [brute_force(random_problem(seed, **STRIPS)) for seed in range(20)]
    assert costs.count(None) >= 3
    assert sum(cost is not None and cost >= 3 for cost in costs) >= 3


def line(length, axioms=()):
    """Nodes joined by edges, of which an action can cut any and another mend any."""
    edge = Atom("edge", ("?x", "?y"))
    cut = Action("cut", (X, Y), edge, (Effect(delete=(edge,)),))
    mend = Action("mend", (X, Y), effects=(Effect(add=(edge,)),))
    predicates = {"edge": (X, Y)} | {axiom.head.predicate: (X, Y)[: len(axiom.head.args)] for axiom in axioms}
    domain = Domain("line", {"object": ()}, {}, predicates, {}, (cut, mend), axioms)
    init = tuple(Atom("edge", (f"n{i}", f"n{i + 1}")) for i in range(length))
    return Problem("line", domain, {f"n{i}": ("object",) for i in range(length + 1)}, init, And(()))


PATH = Axiom(
    Atom("path", ("?x", "?z")),
    Or((Atom("edge", ("?x", "?z")), Exists((Y,), And((Atom("path", ("?x", "?y")), Atom("edge", ("?y", "?z"))))))),
    (X, Z),
)


def test_derived_atoms_fall_and_rise_with_their_support():
    world, far = World(line(30, (PATH,))), Atom("path", ("n0", "n30"))
    assert world.holds(far)
    world.apply(Step("cut", ("n11", "n12")))
    assert not world.holds(far)
    world.apply(Step("mend", ("n3", "n20")))
    assert world.holds(far)


def test_recursion_through_forall_finds_the_least_fixed_point():
    ends = Forall((Y,), Or((Not(Atom("edge", ("?x", "?y"))), Atom("ends", ("?y",)))))
    world = World(line(30, (Axiom(Atom("ends", ("?x",)), ends, (X,)),)))
    assert world.holds(Atom("ends", ("n0",)))
    world.apply(Step("mend", ("n20", "n10")))
    assert [world.holds(Atom("ends", (name,))) for name in ("n0", "n20", "n21")] == [False, False, True]


def test_indexes_follow_changes():
    world, leaves = World(line(30)), Exists((Y,), Atom("edge", ("?x", "?y")))
    for step, expected in (("cut n1 n2", True), ("cut n5 n6", False), ("mend n5 n9", True), ("cut n5 n9", False)):
        world.apply(Step(step.split()[0], tuple(step.split()[1:])))
        assert world.holds(leaves, {"?x": "n5"}) == expected


@pytest.mark.parametrize(
    ("budget", "status"),
    [(Budget(work_limit=10_000), Status.NOT_FOUND), (Budget(Limits(memory_limit=1)), Status.OUT_OF_MEMORY)],
)
def test_deriving_keeps_to_the_limits(budget, status):
    with pytest.raises(LimitReached) as caught:
        World(line(300, (PATH,)), None, budget).holds(Atom("path", ("n0", "n1")))
    assert caught.value.status is status
