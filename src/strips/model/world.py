"""A state that steps change in place: what a problem means.

A step applies if its precondition holds. Its effects' conditions are all read before anything
changes; then it deletes, then it adds. Nothing here is shared with grounding or search, so it is
an independent check on both.

Where several actions have a step's name and apply, each is a *reading* of the step. Reading 0 is
the one declared first.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from strips.errors import Diagnostic, InputError
from strips.limits.budget import Budget
from strips.model.compiler import compile_condition
from strips.model.database import Database, row_of
from strips.model.formulas import EQUALS, And, Atom, Forall, Formula, Not, Or
from strips.model.plan import Step
from strips.model.problem import Action, Cost, Problem
from strips.model.program import Change, Schema
from strips.model.relation import Row, Rows, relations_of
from strips.model.schemas import finders
from strips.model.state import State, initial_state
from strips.model.substitution import false_instances, substitute

Binding = Mapping[str, str]
Edit = tuple[str, Row]

STEP_WORK = 1000
FEW_NAMESAKES = 8
MANY = 100  # relations or edits
new_tuple: Any = tuple.__new__  # makes a named tuple without a call to Python code


class World(Database):
    """`state` has the stored atoms, already checked; the initial state if None."""

    def __init__(self, problem: Problem, state: Iterable[Atom] | None = None, budget: Budget | None = None) -> None:
        if budget is None:
            budget = Budget()
        if state is None:
            state = initial_state(problem, budget.limits)
        stored = state.relations if type(state) is State else relations_of(state)
        Database.__init__(self, problem, stored, budget)
        self.compiled = self.schemas.compiled

    def atoms(self) -> State:
        """The stored atoms as they are now. Later steps leave the result alone."""
        self.token = object()
        if len(self.stored) > MANY:  # or else a ground task's states would grow with every atom that was ever true
            self.stored = {predicate: relation for predicate, relation in self.stored.items() if relation.rows}
        return State(self.stored.copy(), self.problem)

    def holds(self, formula: Formula, binding: Binding | None = None) -> bool:
        if isinstance(formula, Atom):
            args = tuple([binding.get(term, term) for term in formula[1]]) if binding else formula[1]
            return args[0] == args[1] if formula[0] == EQUALS else self.contains(formula[0], args)
        if isinstance(formula, Not):
            return not self.holds(formula.part, binding)
        if isinstance(formula, (And, Or)):
            decisive = isinstance(formula, Or)
            for part in formula.parts:
                if self.holds(part, binding) == decisive:
                    return decisive
            return not decisive
        query, frame = formula.memo_within(compile_condition, self.budget.limits)
        return self.run(query, [binding.get(term, term) for term in frame] if binding else frame[:], None)

    def unmet(self, formula: Formula, binding: Binding | None = None) -> tuple[Formula, ...]:
        """The conjuncts that are false, with the binding filled in. A `forall` gives its false instances."""
        if self.holds(formula, binding):
            return ()
        formula = substitute(formula, binding or {})
        if not isinstance(formula, (And, Forall)):
            return (formula,)
        parts = formula.parts if isinstance(formula, And) else false_instances(self, formula)
        return tuple({unmet: None for part in parts for unmet in self.unmet(part)})

    def answers(self, query: Any, frame: list[str]) -> Rows:
        """All answers to a compiled query."""
        found: Rows = {}
        self.run(query, frame[:], found)
        return found

    def applicable(self) -> list[Step]:
        """The steps that apply, sorted, each once."""
        steps = []
        for name, query, frame in self.problem.domain.memo(finders):
            for args in self.answers(query, frame):
                steps.append(new_tuple(Step, (name, args)))
        if len(self.schemas.actions) < len(self.problem.domain.actions):
            steps = list(set(steps))
        steps.sort()
        return steps

    def actions(self, step: Step) -> list[Action]:
        """The actions of which the step is an instance, whether it applies or not."""
        return [schema.action for schema in self.schemas_for(step) if self.frame_for(schema, step[1]) is not None]

    def readings(self, step: Step) -> list[Action]:
        """The actions by which the step applies."""
        return [schema.action for schema, _ in self.applying(step)]

    def apply(self, step: Step, reading: int = 0) -> bool:
        """Take the step if it applies, and say whether it did."""
        applying = self.applying(step)
        if reading >= len(applying):
            return False
        schema, frame = applying[reading]
        self.take(schema, frame)
        return True

    def changes(self, step: Step, reading: int = 0) -> tuple[tuple[Atom, ...], tuple[Atom, ...]]:
        """The atoms that the step would add, and the others that it would delete. Empty if it does not apply."""
        added: list[Edit] = []
        deleted: list[Edit] = []
        for schema, frame in self.applying(step)[reading : reading + 1]:
            self.collect(schema, frame, added, deleted)
        add = dict.fromkeys([Atom(*edit) for edit in added])
        return tuple(add), tuple(dict.fromkeys([Atom(*edit) for edit in deleted if edit not in add]))

    def cost(self, step: Step, reading: int = 0) -> Cost:
        """The cost of a step that applies."""
        schema, frame = self.applying(step)[reading]
        return self.price(schema, frame) if self.problem.metric else 1

    def update(self, add: Iterable[Edit], delete: Iterable[Edit] = ()) -> None:
        """Delete atoms, then add atoms."""
        for predicate, row in delete:
            self.writable(predicate).discard(row)
        for predicate, row in add:
            self.writable(predicate).add(row)

    def follow(self, steps: tuple[Step, ...], start: int) -> tuple[int, Cost]:
        """Take steps while each has exactly one reading. Gives the position reached and the cost on the way."""
        metric = self.problem.metric
        total: Cost = 0
        for position in range(start, len(steps)):
            applying = self.applying(steps[position])
            if len(applying) != 1:
                return position, total
            schema, frame = applying[0]
            total += self.price(schema, frame) if metric else 1
            self.take(schema, frame)
        return len(steps), total

    def schemas_for(self, step: Step) -> tuple[Schema, ...]:
        schemas = self.compiled.get(step[0]) or self.schemas.named(step[0], self.budget.limits)
        if len(schemas) > FEW_NAMESAKES and step[1]:
            return self.schemas.narrowed(step[0], self.objects.get(step[1][0], ()))
        return schemas

    def applying(self, step: Step) -> list[tuple[Schema, list[str]]]:
        self.budget.spend(STEP_WORK)
        found = []
        for schema in self.schemas_for(step):
            frame = self.frame_for(schema, step[1])
            if frame is not None and self.run(schema.precondition, frame, None):
                found.append((schema, frame))
        return found

    def frame_for(self, schema: Schema, args: Row) -> list[str] | None:
        if len(args) != len(schema.types):
            return None
        frame = schema.frame[:]
        for i in range(len(args)):
            if not self.fits(args[i], schema.types[i]):
                return None
            frame[i] = args[i]
        return frame

    def take(self, schema: Schema, frame: list[str]) -> None:
        added: list[Edit] = []
        deleted: list[Edit] = []
        self.collect(schema, frame, added, deleted)
        if len(added) + len(deleted) > MANY:
            self.update(self.budget.limits.watch(added), self.budget.limits.watch(deleted))
            return
        for predicate, row in deleted:
            self.writable(predicate).discard(row)
        for predicate, row in added:
            self.writable(predicate).add(row)

    def collect(self, schema: Schema, frame: list[str], added: list[Edit], deleted: list[Edit]) -> None:
        for change in schema.changes:
            slots = change.query.outputs
            if slots:
                answers: Rows = {}
                self.run(change.query, frame, answers)
                for row in answers:
                    for i in range(len(slots)):
                        frame[slots[i]] = row[i]
                    note(change, frame, added, deleted)
            elif self.run(change.query, frame, None):
                note(change, frame, added, deleted)

    def price(self, schema: Schema, frame: list[str]) -> Cost:
        total = schema.fixed_cost
        for term in schema.cost_terms:
            atom = new_tuple(Atom, (term.predicate, row_of(frame, term.slots)))
            value = self.problem.values.get(atom)
            if value is None:
                step = Step(schema.action.name, tuple(frame[: len(schema.types)]))
                place = self.problem.origin or Diagnostic("")
                raise InputError([place._replace(message=f"{atom} has no value, but {step} needs it for its cost")])
            total += value
        return total


def note(change: Change, frame: list[str], added: list[Edit], deleted: list[Edit]) -> None:
    for atom in change.add:
        added.append((atom.predicate, row_of(frame, atom.slots)))
    for atom in change.delete:
        deleted.append((atom.predicate, row_of(frame, atom.slots)))
