"""A state that steps change in place: what a problem means.

A step applies if its precondition holds and its cost and assignments have values. Its effects all
read the state before it; then it deletes, then it adds. A durative step is taken whole. Nothing
here is shared with grounding or search, so it is an independent check on both.

Where several actions have a step's name and apply, each is a *reading* of the step. Reading 0 is
the one declared first.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from strips.errors import Diagnostic, InputError
from strips.limits.budget import Budget
from strips.model.compiler import compile_condition, compile_negation
from strips.model.containers import NO_VALUES, Values
from strips.model.database import Database, row_of
from strips.model.expressions import TOTAL_COST, Expression, Number
from strips.model.features import counts_cost, reads_total_cost
from strips.model.formulas import EQUALS, And, Atom, Forall, Formula, Not, Or
from strips.model.plan import Step
from strips.model.problem import Action, Cost, Problem
from strips.model.program import Change, Edit, Schema, Transition
from strips.model.relation import Row, Rows, relations_of
from strips.model.schemas import finders
from strips.model.state import State, initial_state, initial_values
from strips.model.substitution import bound_atom, false_instances, substitute
from strips.model.walking import map_terms

Binding = Mapping[str, str]

STEP_WORK = 1000
FEW_NAMESAKES = 8
MANY = 100  # relations or edits
new_tuple: Any = tuple.__new__  # makes a named tuple without a call to Python code


class World(Database):
    """`state` has been checked; the initial state if None. Bare atoms come with the initial values."""

    def __init__(self, problem: Problem, state: Iterable[Atom] | None = None, budget: Budget | None = None) -> None:
        if budget is None:
            budget = Budget()
        if state is None:
            state = initial_state(problem, budget.limits)
        stored = state.relations if type(state) is State else relations_of(state)
        Database.__init__(self, problem, stored, budget)
        self.compiled = self.schemas.compiled
        if problem.values or self.schemas.assigns:
            self.spent = dict.get(problem.values, TOTAL_COST, 0)  # type: ignore[call-overload]
            if type(state) is not State or state.problem is not problem:
                self.set_values(problem.memo(initial_values))
        if type(state) is State and state.values:
            self.set_values(state.values)

    def fork(self) -> World:
        """A world of its own that goes on from here."""
        fork = World(self.problem, self.atoms(), self.budget)
        fork.spent, fork.elapsed = self.spent, self.elapsed
        return fork

    def atoms(self) -> State:
        """The stored atoms and the values as they are now. Later steps leave the result alone."""
        self.token = object()
        if len(self.stored) > MANY:  # or else a ground task's states would grow with every atom that was ever true
            self.stored = {predicate: relation for predicate, relation in self.stored.items() if relation.rows}
        if self.schemas.costs and reads_total_cost(self.problem):
            return State(self.stored.copy(), self.problem, Values({**self.values, TOTAL_COST: self.spent}))
        return State(self.stored.copy(), self.problem, Values(self.values) if self.values else NO_VALUES)

    def holds(self, formula: Formula, binding: Binding | None = None) -> bool:
        return self.has_truth(formula, True, binding)

    def has_truth(self, formula: Formula, truth: bool, binding: Binding | None) -> bool:
        """Where a value is missing, a formula may have neither."""
        if isinstance(formula, Atom):
            args = tuple([binding.get(term, term) for term in formula[1]]) if binding else formula[1]
            return (args[0] == args[1] if formula[0] == EQUALS else self.contains(formula[0], args)) == truth
        if isinstance(formula, Not):
            return self.has_truth(formula.part, not truth, binding)
        if isinstance(formula, (And, Or)):
            decisive = isinstance(formula, Or) == truth
            for part in formula.parts:
                if self.has_truth(part, truth, binding) == decisive:
                    return decisive
            return not decisive
        query, frame = formula.memo_within(compile_condition if truth else compile_negation, self.budget.limits)
        return self.run(query, [binding.get(term, term) for term in frame] if binding else frame[:], None)

    def value(self, expression: Expression, binding: Binding | None = None) -> Number | None:
        """None if it reads a missing value or divides by zero."""
        from strips.model.numeric import value_of

        return value_of(self, map_terms(expression, lambda term: bound_atom(term, binding or {})))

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

    def satisfies(self, query: Any, frame: list[str]) -> bool:
        return self.run(query, frame, None)

    def has_type(self, name: str, types: tuple[str, ...]) -> bool:
        return self.fits(name, types)

    def frames(self, query: Any, frame: list[str]) -> list[list[str]]:
        """A copy of the frame for each answer, with that filled in."""
        slots, frames = query.outputs, []
        for row in self.answers(query, frame):
            frames.append(frame[:])
            for slot, name in zip(slots, row, strict=True):
                frames[len(frames) - 1][slot] = name
        return frames

    def applicable(self) -> list[Step]:
        """The steps that apply, sorted, each once."""
        steps = []
        for name, query, frame, sure in self.problem.domain.memo(finders):
            for args in self.answers(query, frame):
                step = new_tuple(Step, (name, args))
                if sure or self.transitions(step):
                    steps.append(step)
        if len(self.schemas.actions) < len(self.problem.domain.actions):
            steps = list(set(steps))
        steps.sort()
        return steps

    def instances(self, step: Step) -> list[tuple[Schema, list[str]]]:
        """The compiled actions of which the step is an instance, whether it applies or not, each with its frame."""
        found = []
        for schema in self.schemas_for(step):
            frame = self.frame_for(schema, step[1])
            if frame is not None:
                found.append((schema, frame))
        return found

    def actions(self, step: Step) -> list[Action]:
        return [schema.action for schema, _ in self.instances(step)]

    def readings(self, step: Step) -> list[Action]:
        """The actions by which the step applies."""
        return [transition.schema.action for transition in self.transitions(step)]

    def apply(self, step: Step, reading: int = 0) -> bool:
        """Take the step if it applies, and say whether it did."""
        transitions = self.transitions(step)
        if reading >= len(transitions):
            return False
        self.commit(transitions[reading])
        return True

    def changes(self, step: Step, reading: int = 0) -> tuple[tuple[Atom, ...], tuple[Atom, ...]]:
        """The atoms that the step would add, and the others that it would delete. Empty if it does not apply."""
        for transition in self.transitions(step)[reading : reading + 1]:
            add = dict.fromkeys([Atom(*edit) for edit in transition.added])
            return tuple(add), tuple(dict.fromkeys([Atom(*edit) for edit in transition.deleted if edit not in add]))
        return (), ()

    def updates(self, step: Step, reading: int = 0) -> dict[Atom, Number]:
        """The values that the step would give, apart from total-cost. Empty if it does not apply."""
        for transition in self.transitions(step)[reading : reading + 1]:
            return {term: value for term, value in (transition.values or {}).items() if term != TOTAL_COST}
        return {}

    def cost(self, step: Step, reading: int = 0) -> Cost:
        """What a step that applies adds to total-cost if that is the metric, and otherwise 1."""
        transition = self.transitions(step)[reading]
        if not self.problem.metric:
            return 1
        return transition.price + (transition.values or {}).get(TOTAL_COST, self.spent) - self.spent

    def update(self, add: Iterable[Edit], delete: Iterable[Edit] = (), values: Mapping[Atom, Number] = {}) -> None:
        """Delete atoms, then add atoms, and give values."""
        for predicate, row in delete:
            self.writable(predicate).discard(row)
        for predicate, row in add:
            self.writable(predicate).add(row)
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

    def follow(self, steps: tuple[Step, ...], start: int, actions: Sequence[int] | None = None) -> tuple[int, Cost]:
        """Take steps while each has exactly one reading. Gives the position reached and the cost on the way.

        `actions` says for each step which of the domain's actions it stands for.
        """
        spent, position = self.spent, start
        while position < len(steps):
            transitions = self.transitions(steps[position])
            if actions is not None and len(transitions) > 1:
                meant = self.problem.domain.actions[actions[position]]
                transitions = [transition for transition in transitions if transition.schema.action is meant][:1]
            if len(transitions) != 1:
                break
            self.commit(transitions[0])
            position += 1
        return position, self.spent - spent if self.problem.metric else position - start

    def schemas_for(self, step: Step) -> tuple[Schema, ...]:
        schemas = self.compiled.get(step[0]) or self.schemas.named(step[0], self.budget.limits)
        if len(schemas) > FEW_NAMESAKES and step[1]:
            return self.schemas.narrowed(step[0], self.objects.get(step[1][0], ()))
        return schemas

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

    def frame_for(self, schema: Schema, args: Row) -> list[str] | None:
        if len(args) != len(schema.types):
            return None
        frame = schema.frame[:]
        for i in range(len(args)):
            if not self.fits(args[i], schema.types[i]):
                return None
            frame[i] = args[i]
        return frame

    def transition(self, schema: Schema, frame: list[str]) -> Transition:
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

    def collect(self, change: Change, frame: list[str], transition: Transition) -> None:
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

    def note(self, change: Change, frame: list[str], transition: Transition) -> None:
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
            self.update(self.budget.limits.watch(transition.added), self.budget.limits.watch(transition.deleted))
        else:
            for predicate, row in transition.deleted:
                self.writable(predicate).discard(row)
            for predicate, row in transition.added:
                self.writable(predicate).add(row)
        if transition.values is not None:
            self.set_values(transition.values)
        if transition.price:
            self.spent += transition.price
            if self.defined is not None:
                self.set_values({})
        self.elapsed += transition.length
