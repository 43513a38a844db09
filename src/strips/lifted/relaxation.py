"""A delete relaxation that stays small when grounded, though the task itself does not.

Each change that matters gets an action of its own, with the other parameters hidden behind an `exists` that the
grounder takes apart. If there are still too many atoms, wide predicates are split into their columns (Lauer
et al., "Polynomial-time in PDDL input size", 2021). The atoms that the problem itself names stay whole.
Every plan of the task is matched by one of the relaxation, so a goal that it cannot reach is out of reach.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from strips.ground.grounding import Grounding, GroundTask
from strips.ground.markers import FLUENT
from strips.lifted.task import LiftedTask, precondition
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, FALSE, And, Atom, Exists, Formula, Not, Parameter
from strips.model.problem import Action, Effect, Problem

WIDEST_WHOLE = (1 << 30, 2, 1)  # arities, in the order in which they are tried
BASE_WORK = 15_000_000
WORK_FOR_EACH_ATOM = 3_000
RETRIES = (4, 16, 64)  # times the work, for the coarsest
ACTION_WORK = 1_500  # to put a relaxed action in normal form, for each atom and hidden parameter
MOST_SPLIT_CONDITIONS = 3  # of one action, since each doubles its variants. Leaving out the others only relaxes


class Origin(NamedTuple):
    """What a relaxed action stands for: an action of the task, and the slots that its parameters give objects to."""

    action: int
    slots: tuple[int, ...]


class Relaxed:
    """The relaxation as a problem. An action's name is its position in `origins`."""

    def __init__(self, task: LiftedTask, widest: int) -> None:
        self.task = task
        vocabulary, domain = task.program.vocabulary, task.problem.domain
        fluent = [name for name, number in vocabulary.stored.items() if vocabulary.layers[number] == FLUENT]
        self.split = [name for name in fluent if len(domain.predicates[name]) > widest]
        self.constants = {slot: name for name, slot in task.program.terms.constants.items()}
        needs = [literal for schema in task.program.actions for literal in precondition(schema)]
        self.read = {vocabulary.names[literal.relation] for literal in needs if not literal.negated}
        negated = {vocabulary.names[literal.relation] for literal in needs if literal.negated}
        negated |= {atom.predicate for atom, truth in task.goal if not truth}
        self.read_negated = negated - {EQUALS, *self.split}  # inequalities would tie too many variables together
        self.origins: list[Origin] = []

    def problem(self, budget: Budget) -> Problem:
        problem = self.task.problem
        predicates = dict(problem.domain.predicates)
        for name in self.split:
            predicates[known(name)] = predicates[name]
            predicates |= {column(name, i): (parameter,) for i, parameter in enumerate(predicates[name])}
        goal = tuple([atom for atom, truth in self.task.goal if truth])
        shunned = [atom for atom, truth in self.task.goal if not truth and atom.predicate in self.read_negated]
        named = dict.fromkeys([atom for atom in problem.init + goal if atom.predicate in self.split])
        actions = [action for number in range(len(problem.domain.actions)) for action in self.actions(number, budget)]
        domain = problem.domain.replace(predicates=predicates, actions=(*actions, self.never_applicable()))
        init = problem.init + tuple([Atom(known(atom.predicate), atom.args) for atom in named])
        return Problem(problem.name, domain, problem.objects, init, And(goal + tuple(map(Not, shunned))))

    def actions(self, number: int, budget: Budget) -> Iterator[Action]:
        schema, action = self.task.program.actions[number], self.task.problem.domain.actions[number]
        names = self.constants | dict(zip(schema.instance.slots, [name for name, _ in action.parameters], strict=True))
        needs = [(self.task.atom(literal, names), literal.negated) for literal in precondition(schema)]
        whole: list[Formula] = [atom for atom, negated in needs if not negated and atom.predicate not in self.split]
        whole += [Not(atom) for atom, negated in needs if negated and atom.predicate in self.read_negated]
        choices = [([atom], columns(atom)) for atom, negated in needs if not negated and atom.predicate in self.split]
        for change in schema.changes:
            for head, guard in self.heads(self.task.atom(change, names), change.negated):
                own = [i for i, parameter in enumerate(action.parameters) if parameter.name in head.args]
                hidden = tuple([parameter for parameter in action.parameters if parameter.name not in head.args])
                effect = Effect(delete=(head,)) if change.negated else Effect(add=(head,))
                for choice in product(*choices[:MOST_SPLIT_CONDITIONS]):
                    body = (*guard, *whole, *[atom for atoms in choice for atom in atoms])
                    if change.negated or head not in body:
                        budget.spend(ACTION_WORK * (1 + len(body)) * (2 + len(hidden)))
                        name, parameters = str(len(self.origins)), tuple([action.parameters[i] for i in own])
                        self.origins.append(Origin(number, tuple([schema.instance.slots[i] for i in own])))
                        yield Action(name, parameters, Exists(hidden, And(body)), (effect,))

    def heads(self, atom: Atom, deleted: bool) -> list[tuple[Atom, list[Atom]]]:
        """The relaxation's atoms that change with one of the task's, each with a further condition."""
        if deleted:
            return [(atom, [])] if atom.predicate in self.read_negated else []
        if atom.predicate not in self.split:
            return [(atom, [])]
        parts = columns(atom) if atom.predicate in self.read else []
        return [(atom, [Atom(known(atom.predicate), atom.args)]), *[(part, []) for part in parts]]

    def never_applicable(self) -> Action:
        """It deletes all that the task can change, so that the grounder takes none of it for static."""
        actions = self.task.problem.domain.actions
        changed = {atom.predicate: atom for a in actions for effect in a.effects for atom in effect.add + effect.delete}
        deleted = tuple([Atom(name, ("?x",) * len(atom.args)) for name, atom in changed.items()])
        return Action("never", (Parameter("?x"),), FALSE, (Effect((), deleted),))


def known(predicate: str) -> str:
    return f"{predicate} (known)"


def column(predicate: str, position: int) -> str:
    return f"{predicate} ({position})"


def columns(atom: Atom) -> list[Atom]:
    return [Atom(column(atom.predicate, i), (term,)) for i, term in enumerate(atom.args)]


def attempts(task: LiftedTask) -> list[tuple[int, int]]:
    """The widest predicates to keep whole, finest first, each with work in proportion to the problem's size."""
    widths = list({tuple(Relaxed(task, widest).split): widest for widest in WIDEST_WHOLE}.values())
    work = BASE_WORK + WORK_FOR_EACH_ATOM * len(task.problem.init)
    return [(widest, work) for widest in widths] + [(widths[-1], factor * work) for factor in RETRIES]


def ground_within(relaxed: Relaxed, work: int, budget: Budget) -> tuple[Grounding, GroundTask] | None:
    attempt = Budget(budget.limits, work)
    try:
        grounding = Grounding(relaxed.problem(attempt), attempt)
        return grounding, grounding.own_task(attempt, volatile=True)
    except LimitReached as limit:
        if limit.status not in (Status.NOT_FOUND, Status.OUT_OF_MEMORY):
            raise
        return None
    finally:
        budget.work += attempt.work
