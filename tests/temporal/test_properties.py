import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import naive
import pytest
from timed_tasks import outcome, timed_problem

import strips
from strips.errors import Diagnostic, UnsupportedError
from strips.limits import NO_LIMITS
from strips.model.expressions import Arithmetic, Atom, exact
from strips.model.formulas import And, Comparison, Not
from strips.model.plan import Step
from strips.model.replay import replay
from strips.model.tabulation import table, variables_of
from strips.model.world import World
from strips.temporal.order import precedences, sequence
from strips.temporal.schedule import schedule
from strips.temporal.splitting import starts_and_ends
from strips.temporal.translation import whole_steps

SEEDS = range(40)


def overlapping_plans(problem, rng):
    """Plans that grow by random steps at random times, and keep those that leave them valid. Each with its outcome."""
    steps = []
    for _ in range(40):
        action = rng.choice(problem.domain.actions)
        for binding in rng.sample(every := list(naive.extensions(problem, action.parameters, {})), min(1, len(every))):
            length = action.timing and action.timing.duration[0].right
            if action.timing and (len(action.timing.duration) > 1 or not hasattr(length, "denominator")):
                length = rng.choice((1, 2, 3, 4))
            step = Step(action.name, tuple(binding.values())).at(Fraction(rng.randrange(10), 2), length)
            yield [*steps, step], (ending := outcome(problem, [*steps, step]))
            steps += [step] * (ending is not None)


def walk(problem, rng):
    world, steps = World(problem), []
    while len(steps) < 8 and (options := world.applicable()):
        steps.append(rng.choice(options))
        world.apply(steps[-1])
    return steps, world.atoms()


@pytest.mark.parametrize("seed", [*SEEDS, 655])  # the last repeats a quantified variable in an atom
def test_the_validator_agrees_with_the_definitions(seed):
    problem = timed_problem(seed, axioms=False, **{"conditional_effects": True} if seed % 2 else {})
    for steps, ending in overlapping_plans(problem, random.Random(seed)):
        ended = replay(problem, tuple(steps))
        assert (ended.cost is None) == (ending is None), [step.line() for step in steps]
        if ending:
            assert set(ended.world.atoms()) == ending[0] and ended.world.atoms().values.items() <= ending[1].items()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_plain_step_does_what_the_whole_durative_one_does(seed):
    problem, rng = timed_problem(seed), random.Random(seed)
    try:
        plain = World(whole_steps(problem))
    except UnsupportedError:
        assert problem.domain.functions
        return
    world = World(problem)
    for _ in range(10):
        assert plain.applicable() == world.applicable()
        for step in rng.sample(world.applicable(), min(1, len(world.applicable()))):
            length, spent = world.transitions(step)[0].length * bool(world.readings(step)[0].timing), plain.spent
            assert world.apply(step) and plain.apply(step) and world.atoms() == plain.atoms()
            assert plain.spent - spent == length


@pytest.mark.parametrize("seed", SEEDS)
def test_a_schedule_is_valid_and_ends_where_the_sequence_does(seed):
    problem = timed_problem(seed)
    steps, state = walk(problem, random.Random(seed))
    plan = schedule(problem, steps)
    assert replay(problem, plan.steps).world.atoms() == state
    assert problem.domain.axioms or outcome(problem, plan.steps)[0] == set(state)
    bounds = [0] * len(plan)
    for i, j, lag in precedences(problem, plan.steps):
        bounds[j] = max(bounds[j], plan[i].start + lag)
    assert bounds == [step.start for step in plan]  # none could start sooner
    assert schedule(problem, plan.steps).makespan == plan.makespan and sequence(problem, plan.steps) is not None


@pytest.mark.parametrize("seed", SEEDS)
def test_every_timed_plan_has_its_match_with_starts_and_ends_apart(seed):
    problem = timed_problem(seed, axioms=False, conditional_effects=False)
    *_, (steps, (atoms, _)) = [([], (set(problem.init), {}))] + [
        each for each in overlapping_plans(problem, random.Random(seed)) if each[1]
    ]
    world = World(starts_and_ends(problem))
    events = [(step.start, 1, i) for i, step in enumerate(steps)]
    events += [
        (step.start + step.duration, 0 if step.duration else 2, i)
        for i, step in enumerate(steps)
        if step.duration is not None
    ]
    for _, kind, i in sorted(events):
        for other in steps:
            world.apply(Step(f"{other.action} goes on", other.args))
        assert world.apply(Step(steps[i].action + " ends" * (kind != 1), steps[i].args))
    guessed = any(" may " in action.name for action in world.problem.domain.actions)
    assert guessed or {atom for atom in world.atoms() if " " not in atom.predicate} == atoms


@pytest.mark.parametrize("seed", SEEDS)
def test_what_overlapping_steps_reach_is_never_called_unsolvable(seed):
    problem = timed_problem(seed, axioms=False)
    endings = [ending for _, ending in overlapping_plans(problem, random.Random(seed)) if ending]
    for atoms, values in endings[-1:]:
        goal = [*sorted(atoms), *[Not(atom) for atom in problem.init if atom not in atoms]]
        goal += [Comparison("=", term, exact(value)) for term, value in values.items()]
        with suppress(UnsupportedError):
            result = strips.solve(problem.replace(goal=And(tuple(goal)), origin=Diagnostic("")), work_limit=5_000_000)
            assert result.status is not strips.Status.UNSOLVABLE


@pytest.mark.parametrize("args", [("?x", "?y"), ("?x", "?x"), ("?y", "a"), ("a", "b")])
def test_a_table_has_each_duration_that_exists_and_is_not_negative(args):
    rng, names = random.Random(0), "abc"
    values = {Atom("far", pair): rng.randint(-1, 4) for pair in product(names, names) if rng.random() < 0.9}
    values |= {Atom("speed", (name,)): rng.randint(0, 3) for name in names}
    for duration in (Atom("far", args), Arithmetic("/", (Atom("far", args), Atom("speed", ("?y",))))):
        expected, variables = {}, variables_of(duration)
        for row in product(names, repeat=len(variables)):
            with suppress(*naive.UNDEFINED):
                expected[Atom("t", row)] = naive.value(duration, values, dict(zip(variables, row, strict=True)))
        assert table("t", duration, values, NO_LIMITS) == {term: each for term, each in expected.items() if each >= 0}
