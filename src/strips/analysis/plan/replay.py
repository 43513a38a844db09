"""Footprints for steps of any kind, read off one run of the plan.

A step needs the support of its precondition, and of each effect's condition, whether that was true
or false. Wherever those literals hold it therefore does just what it did in this run, so the plan
can be treated as a STRIPS plan (Pednault's causation and preservation preconditions, 1991).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from strips.analysis.footprints import Footprint, NumericFootprint, StripsSteps, binding_of, footprint
from strips.analysis.literals import Binding, Literal, bind
from strips.analysis.plan.support import Support
from strips.model.expressions import TOTAL_COST
from strips.model.features import features, reads_total_cost
from strips.model.formulas import Atom, Comparison, Formula
from strips.model.interference import READ, SET, VALUE, Mentions, reads, writes
from strips.model.plan import Step
from strips.model.problem import Action, Effect
from strips.model.program import Transition
from strips.model.validation import validate
from strips.model.walking import terms_of
from strips.model.world import World

LITERAL_WORK = 3000


class _Case(NamedTuple):
    """One instance of an effect."""

    condition: Formula
    effect: Effect
    binding: Binding
    atom: Atom | None  # the condition, if it is one atom
    reasons: tuple[list[Literal], list[Literal]]  # that it is false, and that it is true


def replay(support: Support, steps: Sequence[Step], count: int) -> list[Footprint]:
    """Take the first `count` steps, which all apply, in the support's world."""
    world, strips = support.world, StripsSteps(support.world)
    plain = {step: strips.footprint(step) for step in world.budget.limits.watch(dict.fromkeys(steps[:count]))}
    known: dict[tuple[int, Step], list[_Case]] = {}
    footprints = []
    for position, step in enumerate(steps[:count]):
        found = plain[step] or _observed(support, steps, position, known)
        gives = found.gives
        world.update(
            [atom for atom in gives if gives[atom]], [atom for atom in gives if not gives[atom]], found.numbers.values
        )
        world.budget.spend(LITERAL_WORK * (len(found.needs) + len(gives)))
        world.budget.limits.keep(len(found.needs) + len(gives))
        footprints.append(found)
    return footprints


def goal_footprint(support: Support, goal: Formula) -> Footprint:
    """For a goal that holds in the support's world."""
    return footprint(support.of([(goal, {})]), (), ())._replace(numbers=NumericFootprint(support.comparisons()))


def _observed(
    support: Support, steps: Sequence[Step], position: int, known: dict[tuple[int, Step], list[_Case]]
) -> Footprint:
    world, step = support.world, steps[position]
    transitions = world.transitions(step)
    transition = transitions[_best_reading(world, steps[position:], len(transitions)) if transitions[1:] else 0]
    action = transition.schema.action
    binding = binding_of(action, step)
    if (id(action), step) not in known:
        known[id(action), step] = list(_cases(support, action, binding))
    cases = known[id(action), step]
    add: list[Atom] = []
    delete: list[Atom] = []  # also what is false already, which the world would not list: in another order it matters
    read = [bind(term, binding) for term in terms_of(*action.cost)]
    needs = support.reasons(action.precondition, binding, True)
    for condition, effect, inner, atom, reasons in world.budget.limits.watch(cases):
        truth = world.holds(condition, inner) if atom is None else world.holds(atom)
        needs += support.reasons(condition, inner, truth) if atom is None else reasons[truth]
        if truth:
            add += [bind(atom, inner) for atom in effect.add]
            delete += [bind(atom, inner) for atom in effect.delete]
            for each in effect.assignments:
                read += [
                    bind(term, inner) for term in terms_of(each.value, *[each.target] * ("scale" in each.operator))
                ]
    found = footprint(support.stored(needs), add, delete)
    return found._replace(numbers=_numbers(support, step, transition, read)) if features(world.problem) else found


def _numbers(support: Support, step: Step, transition: Transition, read: list[Atom]) -> NumericFootprint:
    """`read` has the terms that the step's effects read."""
    world, problem = support.world, support.world.problem
    mentions = problem.domain.memo(Mentions)
    modes = dict.fromkeys(reads(mentions.phases[id(transition.schema.action)][0], step.args), READ)
    for key, mode in writes(world, mentions, transition):
        modes[key] = SET if key in modes else mode
    exact = [
        Comparison("=", term, value)
        for term in read
        if VALUE + term.predicate in mentions.changing and (value := world.value(term)) is not None
    ]
    values = dict(transition.values or {})
    if transition.price and reads_total_cost(problem):
        values[TOTAL_COST] = values.get(TOTAL_COST, world.spent) + transition.price
    accesses = tuple([(key, mode) for key, mode in modes.items() if key[0].startswith(VALUE)])
    return NumericFootprint(
        tuple(dict.fromkeys([*support.comparisons(), *exact])), accesses, values, transition.overwritten
    )


def _cases(support: Support, action: Action, binding: Binding) -> Iterator[_Case]:
    """Only static atoms rule one out, so they are the same each time that the step is taken."""
    for effect in action.effects:
        condition = effect.condition
        for inner in support.instances(effect.parameters, condition, binding, True, True, effect):
            support.world.budget.limits.keep()
            if isinstance(condition, Atom):
                atom = bind(condition, inner)
                reasons = support.reasons(atom, {}, False), support.reasons(atom, {}, True)
                yield _Case(condition, effect, inner, atom, reasons)
            else:
                yield _Case(condition, effect, inner, None, ([], []))


def _best_reading(world: World, steps: Sequence[Step], count: int) -> int:
    """Of the actions that the first step may stand for, one with which the plan gets furthest."""

    def progress(reading: int) -> tuple[bool, int]:
        after = world.fork()
        after.apply(steps[0], reading)
        verdict = validate(world.problem, steps[1:], world.budget, state=after.atoms())
        return verdict.valid, len(steps) if verdict.index is None else verdict.index

    alike = len({world.changes(steps[0], reading) for reading in range(count)}) == 1 and not features(world.problem)
    return 0 if alike else max(range(count), key=progress)
