"""What a step would do to a store, worked out as a transition before anything changes, and the making of it.

A step applies if its precondition holds and its cost and assignments have values. Its effects all
read the state before it; then it deletes, then it adds. A durative step is taken whole.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from strips.errors import Diagnostic, InputError
from strips.model.expressions import TOTAL_COST, Number
from strips.model.features import counts_cost
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.program import CompiledAction, CompiledEffect, Edit, Transition
from strips.model.relation import Row, Rows
from strips.model.store import Store, row_of

STEP_WORK = 1000
FEW_NAMESAKES = 8
MANY = 100  # edits
new_tuple: Any = tuple.__new__  # makes a named tuple without a call to Python code


class Dynamics(Store):
    def instances(self, step: Step) -> list[tuple[CompiledAction, list[str]]]:
        """The compiled actions of which the step is an instance, whether it applies or not, each with its frame."""
        found = []
        for schema in self.schemas_for(step):
            frame = self.frame_for(schema, step[1])
            if frame is not None:
                found.append((schema, frame))
        return found

    def schemas_for(self, step: Step) -> tuple[CompiledAction, ...]:
        schemas = self.compiled.get(step[0]) or self.schemas.named(step[0], self.budget.limits)
        if len(schemas) > FEW_NAMESAKES and step[1]:
            return self.schemas.narrowed(step[0], self.objects.get(step[1][0], ()))
        return schemas

    def frame_for(self, schema: CompiledAction, args: Row) -> list[str] | None:
        if len(args) != len(schema.types):
            return None
        frame = schema.frame[:]
        for i in range(len(args)):
            if not self.fits(args[i], schema.types[i]):
                return None
            frame[i] = args[i]
        return frame

    def transitions(self, step: Step) -> list[Transition]:
        """One for each reading."""
        self.budget.spend(STEP_WORK)
        found = []
        for schema in self.schemas_for(step):
            frame = self.frame_for(schema, step[1])
            if frame is None:
                continue
            if schema.phases is not None:
                found += schema.phases.whole_or_none(self, schema, frame, step.duration)
            elif self.run(schema.precondition, frame, None):
                transition = self.transition(schema, frame)
                if not transition.fault:
                    found.append(transition)
        return found

    def transition(self, schema: CompiledAction, frame: list[str]) -> Transition:
        """What the effects would do, whether the precondition holds or not."""
        transition = Transition(schema)
        transition.price = schema.fixed_cost
        for term in schema.cost_terms:
            atom = new_tuple(Atom, (term.predicate, row_of(frame, term.slots)))
            value = self.lookup(atom)
            if value is not None:
                transition.price += value
                transition.negative |= value.numerator < 0 and counts_cost(self.problem)
            elif counts_cost(self.problem):
                transition.fault = atom, "its cost is undefined, since {} has no value"
        for change in schema.changes:
            self.collect(change, frame, transition)
        return transition

    def collect(self, change: CompiledEffect, frame: list[str], transition: Transition) -> None:
        slots = change.query.outputs
        if slots:
            answers: Rows = {}
            self.run(change.query, frame, answers)
            for row in answers:
                for i in range(len(slots)):
                    frame[slots[i]] = row[i]
                self.note(change, frame, transition)
        elif self.run(change.query, frame, None):
            self.note(change, frame, transition)

    def note(self, change: CompiledEffect, frame: list[str], transition: Transition) -> None:
        for atom in change.add:
            transition.added.append((atom.predicate, row_of(frame, atom.slots)))
        for atom in change.delete:
            transition.deleted.append((atom.predicate, row_of(frame, atom.slots)))
        for assign in change.assigners:
            assign(self, frame, transition)

    def commit(self, transition: Transition) -> None:
        if transition.negative:
            place = self.problem.origin or Diagnostic("")
            fault = f"'{transition.schema.action.name}' increases total-cost by a negative amount"
            raise InputError([place._replace(message=fault)])
        if len(transition.added) + len(transition.deleted) > MANY:
            self.edit(self.budget.limits.watch(transition.added), self.budget.limits.watch(transition.deleted))
        else:
            self.edit(transition.added, transition.deleted)
        if transition.values is not None:
            self.set_values(transition.values)
        if transition.price:
            self.spent += transition.price
            if self.defined is not None:
                self.set_values({})
        self.elapsed += transition.length

    def edit(self, add: Iterable[Edit], delete: Iterable[Edit]) -> None:
        for predicate, row in delete:
            self.writable(predicate).discard(row)
        for predicate, row in add:
            self.writable(predicate).add(row)

    def update(self, add: Iterable[Edit], delete: Iterable[Edit] = (), values: Mapping[Atom, Number] = {}) -> None:
        """Delete atoms, then add atoms, and give values."""
        self.edit(add, delete)
        for term, value in values.items():
            if term.predicate in self.schemas.assigns or term == TOTAL_COST or self.problem.values.get(term) != value:
                self.set_values({term: value})
            elif self.values.pop(term, None) is not None:  # a state lists a constant only while it differs
                self.set_values({})

    def set_values(self, values: Mapping[Atom, Number]) -> None:
        self.values.update(values)
        self.spent = self.values.pop(TOTAL_COST, self.spent)
        if self.defined is not None and "" in self.axioms.readers:  # the predicate of a comparison
            self.forget("")
