"""Seeded tiny problems with durative actions, and a naive judge of timed plans, written from PDDL 2.1's definitions."""

import random
from fractions import Fraction

import naive
from numeric_tasks import NUMERIC_FEATURES, NumericMaker
from random_tasks import FEATURES, Maker

from strips.model.expressions import DURATION, Arithmetic
from strips.model.formulas import TRUE, And, Atom, Comparison, Exists, Forall
from strips.model.problem import Assignment, EndEffect, Timing
from strips.model.walking import parts_of, terms_of

OFF = ("costs", "decimal_costs", "huge_costs", "state_costs", "objective", "same_names", "stored_derived")


def timed_problem(seed, **switches):
    """With a goal that always holds. Switches are those of `numeric_problem`, and `numbers`."""
    rng = random.Random(seed)
    switches = dict.fromkeys(OFF, False) | switches
    features = {name for name in (*FEATURES, *NUMERIC_FEATURES, "numbers") if switches.get(name, rng.random() < 0.4)}
    maker = (NumericMaker if "numbers" in features else Maker)(rng, features)
    problem = maker.problem(f"timed-{seed}")
    actions = [
        durative(maker, action) if i == 0 or rng.random() < 0.85 else action
        for i, action in enumerate(problem.domain.actions)
    ]
    init = dict.fromkeys([*problem.init, *(atom for atom in maker.ground_atoms(maker.stored) if rng.random() < 0.4)])
    return problem.replace(domain=problem.domain.replace(actions=tuple(actions)), init=tuple(init))


def durative(maker, action):
    rng, terms, every = maker.rng, maker.constants | dict(action.parameters), maker.predicates

    def sometimes(terms, chance):
        return maker.condition(terms, every, every) if rng.random() < chance else TRUE

    ends = []
    for effect in maker.action(action.name, action.parameters).effects:
        inner, chance = terms | dict(effect.parameters), 0.3 * ("conditional_effects" in maker.features)
        ends.append(EndEffect(*effect._key(), sometimes(inner, chance), sometimes(inner, chance)))
    duration = (Comparison("=", DURATION, rng.choice((1, 1, 2, 2, 3, 0, Fraction(10, 3)))),)
    if rng.random() < 0.15:
        duration = (Comparison(">=", DURATION, 1), Comparison("<=", DURATION, 3))
    if "numbers" in maker.features:
        if rng.random() < 0.25:
            duration = (Comparison("=", DURATION, Arithmetic("+", (1, maker.term(terms, ("x", "size"))))),)
        if rng.random() < 0.2:
            ends.append(EndEffect(assignments=(Assignment("increase", maker.term(terms), DURATION),)))
    return action.replace(timing=Timing(duration, sometimes(terms, 0.5), sometimes(terms, 0.25), tuple(ends)))


def mentioned(problem, formula, binding):
    if isinstance(formula, Atom):
        return {naive.ground(formula, binding)}
    if isinstance(formula, Comparison):
        return {naive.ground(term, binding) for term in terms_of(formula.left, formula.right)}
    bindings = (
        naive.extensions(problem, formula.parameters, binding) if isinstance(formula, Exists | Forall) else [binding]
    )
    return {atom for inner in bindings for part in parts_of(formula) for atom in mentioned(problem, part, inner)}


class Invalid(Exception):
    pass


def outcome(problem, steps):
    """The last atoms and values, or None if the plan is invalid."""
    try:
        return _run(problem, steps)
    except (Invalid, *naive.UNDEFINED):
        return None


def _run(problem, steps):
    actions = {action.name: action for action in problem.domain.actions}
    states, lengths, begun = [(set(problem.init), dict(problem.values))], {}, {}

    def require(condition):
        if not condition:
            raise Invalid

    def true(formula, state, i, binding):
        return naive.truth(problem, formula, state[0], state[1] | {DURATION: lengths.get(i, 0)}, binding) == 1

    def parts(i):
        action = actions[steps[i].action]
        return action, action.timing, dict(zip([name for name, _ in action.parameters], steps[i].args, strict=True))

    def happening(i, is_start):
        """What it reads, and its changes."""
        (action, timing, binding), now = parts(i), states[-1]
        conditions, effects = (
            [action.precondition] if is_start else [timing.at_end],
            action.effects if is_start else timing.effects,
        )
        read = set()
        if is_start and timing:
            begun[i], bounds = (
                len(states) - 1,
                {each.operator: naive.value(each.right, now[1], binding) for each in timing.duration},
            )
            lengths[i] = bounds.get("=", min(max(steps[i].duration, bounds.get(">=", 0)), bounds.get("<=", 0)))
            require(lengths[i] >= 0 and abs(lengths[i] - steps[i].duration) <= Fraction(1, 1000))
            read = mentioned(
                problem, And((*timing.duration, *[Forall(e.parameters, e.at_start) for e in timing.effects])), binding
            )
        require(true(conditions[0], now, i, binding))
        for effect in effects:
            values = [Comparison("=", each.value, 0) for each in effect.assignments]
            conditions.append(Forall(effect.parameters, And((effect.condition, *values))))
        values = now[1] | {DURATION: lengths.get(i, 0)}
        firing = [
            (effect, inner)
            for effect, inner in naive.fired(problem, effects, now[0], values, binding)
            if is_start or true(effect.at_start, states[begun[i]], i, inner)
            if is_start or all(true(effect.over_all, state, i, inner) for state in during[i])
        ]
        added, deleted, assigned = naive.changes(firing, values)
        naive.assign(values, assigned)
        return i, (read | mentioned(problem, And(tuple(conditions)), binding)) - {DURATION}, added, deleted, assigned

    def happen(happenings):
        atoms, values = states[-1]
        for _, _, added, deleted, assigned in happenings:
            atoms, values = (atoms - deleted) | added, naive.assign(values, assigned)
        states.append((atoms, values))

    def go_on(i):
        during[i].append(states[-1])
        require(true(parts(i)[1].over_all, states[-1], i, parts(i)[2]))

    during, ends = (
        {i: [] for i in range(len(steps))},
        {i: s.start + s.duration for i, s in enumerate(steps) if s.duration is not None},
    )
    for time in sorted({step.start for step in steps} | set(ends.values())):
        instant = [i for i in ends if ends[i] == time == steps[i].start]
        first = [happening(i, False) for i in ends if ends[i] == time and i not in instant]
        first += [happening(i, True) for i, step in enumerate(steps) if step.start == time]
        happen(first)
        for i in instant:
            go_on(i)
        happen(second := [happening(i, False) for i in instant])
        for i, read, added, _, assigned in first + second:
            for j, _, others_added, deleted, others in first + second:
                summed = {
                    t for t in others if all(k in ("increase", "decrease") for k, _ in others[t] + assigned.get(t, []))
                }
                clash = (
                    read & (others_added | deleted | set(others))
                    or added & deleted
                    or (assigned.keys() & others) - summed
                )
                require(i == j or not clash)
        for i in ends:
            if steps[i].start <= time < ends[i]:
                go_on(i)
    return states[-1]
