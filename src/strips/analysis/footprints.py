"""What each step of a plan reads and writes, as ground literals. The analyses of a plan work on these alone."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from strips.analysis.literals import Binding, Literal, bind, conjuncts, literal_of
from strips.limits import Limits
from strips.model.expressions import Number
from strips.model.features import derived_predicates, features
from strips.model.formulas import EQUALS, TRUE, Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Action, Problem
from strips.model.world import World

if TYPE_CHECKING:
    from strips.model.interference import Access

Entry = tuple[int, int, Atom, bool]  # a row, a column, an atom and its truth; it lies in the kernels from column to row

LITERAL_WORK = 1000


class NumericFootprint(NamedTuple):
    """What a step has to do with values. It does the same wherever `compared` holds."""

    compared: tuple[Formula, ...] = ()  # ground comparisons; each value that an effect reads is equal to a number
    accesses: tuple[Access, ...] = ()  # all that it may read, and how it writes
    values: Mapping[Atom, Number] = {}  # the new ones
    assigned: Container[Atom] = ()  # those that it does not merely increase or decrease


class Footprint(NamedTuple):
    """Wherever `needs` hold, the step applies and makes exactly `gives` hold. The goal is a step with no effect."""

    needs: tuple[Literal, ...]
    gives: Mapping[Atom, bool]
    numbers: NumericFootprint = NumericFootprint()


def footprint(needs: Iterable[Literal], add: Iterable[Atom], delete: Iterable[Atom]) -> Footprint:
    """An add wins over a delete, and an effect that the step itself needs changes nothing."""
    distinct = tuple(dict.fromkeys(needs))
    gives = dict.fromkeys(delete, False) | dict.fromkeys(add, True)
    for atom, truth in distinct:
        if gives.get(atom) is truth:
            del gives[atom]
    return Footprint(distinct, gives)


def entries(footprints: Iterable[Footprint]) -> Iterator[Entry]:
    """Row, column, atom and truth of each literal in the triangle table."""
    writer: dict[Atom, int] = {}
    for row, (needs, gives, _) in enumerate(footprints):
        for atom, truth in needs:
            yield row, writer.get(atom, 0), atom, truth
        for atom in gives:
            writer[atom] = row + 1


def binding_of(action: Action, step: Step) -> dict[str, str]:
    return {name: arg for (name, _), arg in zip(action.parameters, step.args, strict=True)}


def is_strips(world: World, steps: Iterable[Step], goal: Formula) -> bool:
    """Whether the steps and the goal have footprints whose needs are necessary too."""
    plain, distinct = StripsSteps(world), world.budget.limits.watch(dict.fromkeys(steps))
    if features(world.problem) or plain.needs(_literals(world.problem, goal), {}) is None:
        return False
    return all(map(plain.footprint, distinct))


class StripsSteps:
    """Footprints that need no run. They share their atoms, which spares a long plan much of the cycle collector."""

    def __init__(self, world: World) -> None:
        self.world, problem = world, world.problem
        self.schemas = {} if features(problem) else problem.memo_within(_strips_schemas, world.budget.limits)
        self.atoms: dict[Atom, Atom] = {}

    def footprint(self, step: Step) -> Footprint | None:
        """None unless one set of literals says when the step applies, and it always does the same."""
        actions = self.world.actions(step)
        if len(actions) != 1 or id(actions[0]) not in self.schemas:
            return None
        literals, add, delete, costs = self.schemas[id(actions[0])]
        binding = binding_of(actions[0], step)
        needs = self.needs(literals, binding)
        if needs is None or not all(map(self.world.problem.values.__contains__, self.bound(costs, binding))):
            return None
        self.world.budget.spend(LITERAL_WORK * len(needs))
        return footprint(needs, self.bound(add, binding), self.bound(delete, binding))

    def needs(self, literals: list[Literal] | None, binding: Binding) -> list[Literal] | None:
        if literals is None:
            return None
        needs = []
        for lifted, truth in literals:
            atom = bind(lifted, binding)
            if atom.predicate != EQUALS:
                needs.append((self.atoms.setdefault(atom, atom), truth))
            elif (atom.args[0] == atom.args[1]) != truth:
                return None
        return needs

    def bound(self, atoms: list[Atom], binding: Binding) -> list[Atom]:
        found = []
        for lifted in atoms:
            atom = bind(lifted, binding)
            found.append(self.atoms.setdefault(atom, atom))
        return found


class _Schema(NamedTuple):
    needs: list[Literal] | None
    add: list[Atom]
    delete: list[Atom]
    costs: list[Atom]  # the terms that must have a value


def _strips_schemas(problem: Problem, limits: Limits) -> dict[int, _Schema]:
    return {
        id(action): _Schema(
            _literals(problem, action.precondition),
            [atom for effect in action.effects for atom in effect.add],
            [atom for effect in action.effects for atom in effect.delete],
            [term for term in action.cost if isinstance(term, Atom) and problem.metric],
        )
        for action in limits.watch(problem.domain.actions)
        if not any(effect.parameters or effect.condition != TRUE for effect in action.effects)
    }


def _literals(problem: Problem, condition: Formula) -> list[Literal] | None:
    derived = problem.domain.memo(derived_predicates)
    parts = [literal_of(part) for part in conjuncts(condition)]
    stored = [literal for literal in parts if literal and literal[0].predicate not in derived]
    return stored if len(stored) == len(parts) else None
