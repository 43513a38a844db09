"""What each step of a plan reads and writes, as ground literals. The analyses of a plan work on these alone."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from strips.analysis.literals import Binding, Literal, bind, conjuncts, derived_predicates, literal_of
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.features import features
from strips.model.formulas import EQUALS, TRUE, Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Action, Problem
from strips.model.world import World

if TYPE_CHECKING:
    from strips.model.interference import Access

Entry = tuple[int, int, Atom, bool]  # a row, a column, an atom and its truth; it lies in the kernels from column to row

LITERAL_WORK = 1000


class Numbers(NamedTuple):
    """What a step has to do with values. It does the same wherever `compared` holds."""

    compared: tuple[Formula, ...] = ()  # ground comparisons; each value that an effect reads is equal to a number
    accesses: tuple[Access, ...] = ()  # all that it may read, and how it writes
    values: Mapping[Atom, Number] = {}  # the new ones
    assigned: Container[Atom] = ()  # those that it does not merely increase or decrease


NO_NUMBERS = Numbers()


class Footprint(NamedTuple):
    """Wherever `needs` hold, the step applies and makes exactly `gives` hold. The goal is a step with no effect."""

    needs: tuple[Literal, ...]
    gives: Mapping[Atom, bool]
    numbers: Numbers = NO_NUMBERS


def footprint(needs: Iterable[Literal], add: Iterable[Atom], delete: Iterable[Atom]) -> Footprint:
    """An add wins over a delete, and an effect that the step itself needs changes nothing."""
    distinct = tuple(dict.fromkeys(needs))
    gives = dict.fromkeys(delete, False) | dict.fromkeys(add, True)
    for atom, truth in distinct:
        if gives.get(atom) is truth:
            del gives[atom]
    return Footprint(distinct, gives)


def entries(footprints: Iterable[Footprint]) -> list[Entry]:
    """Row, column, atom and truth of each literal in the triangle table."""
    filled = []
    writer: dict[Atom, int] = {}
    for row, (needs, gives, _) in enumerate(footprints):
        filled += [(row, writer.get(atom, 0), atom, truth) for atom, truth in needs]
        writer.update(dict.fromkeys(gives, row + 1))
    return filled


def binding_of(action: Action, step: Step) -> dict[str, str]:
    return {name: arg for (name, _), arg in zip(action.parameters, step.args, strict=True)}


def strips_footprints(problem: Problem, steps: Sequence[Step], budget: Budget | None = None) -> list[Footprint] | None:
    """The footprints of the steps and the goal, whose needs are necessary too. None if there are none such."""
    world = World(problem, (), budget)
    goal = _needs(_literals(problem, problem.goal), {})
    if goal is None or features(problem):
        return None
    known = {}
    for step in world.budget.limits.watch(dict.fromkeys(steps)):
        found = strips_footprint(world, step)
        if found is None:
            return None
        known[step] = found
    return [*map(known.__getitem__, steps), footprint(goal, (), ())]


def strips_footprint(world: World, step: Step) -> Footprint | None:
    """None unless one set of literals says when the step applies, and it always does the same."""
    problem, actions = world.problem, world.actions(step)
    if len(actions) != 1 or features(problem):
        return None
    action = actions[0]
    binding = binding_of(action, step)
    needs = _needs(problem.memo_within(_strips_preconditions, world.budget.limits)[id(action)], binding)
    costs = [term for term in action.cost if isinstance(term, Atom)] if problem.metric else []
    if needs is None or any(bind(term, binding) not in problem.values for term in costs):
        return None
    world.budget.spend(LITERAL_WORK * len(needs))
    add = [bind(atom, binding) for effect in action.effects for atom in effect.add]
    delete = [bind(atom, binding) for effect in action.effects for atom in effect.delete]
    return footprint(needs, add, delete)


def _strips_preconditions(problem: Problem, limits: Limits) -> dict[int, list[Literal] | None]:
    return {
        id(action): None
        if any(effect.parameters or effect.condition != TRUE for effect in action.effects)
        else _literals(problem, action.precondition)
        for action in limits.watch(problem.domain.actions)
    }


def _literals(problem: Problem, condition: Formula) -> list[Literal] | None:
    derived = problem.memo(derived_predicates)
    parts = [literal_of(part) for part in conjuncts(condition)]
    stored = [literal for literal in parts if literal and literal[0].predicate not in derived]
    return stored if len(stored) == len(parts) else None


def _needs(literals: list[Literal] | None, binding: Binding) -> list[Literal] | None:
    if literals is None:
        return None
    needs = []
    for lifted, truth in literals:
        atom = bind(lifted, binding)
        if atom.predicate != EQUALS:
            needs.append((atom, truth))
        elif (atom.args[0] == atom.args[1]) != truth:
            return None
    return needs
