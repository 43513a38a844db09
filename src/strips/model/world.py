"""A state that steps change in place: what a problem means.

Nothing here is shared with grounding or search, so it is an independent check on both.

Where several actions have a step's name and apply, each is a *reading* of the step. Reading 0 is
the one declared first.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from strips.limits.budget import Budget
from strips.model.compiler import compile_condition, compile_negation
from strips.model.containers import NO_VALUES, Values
from strips.model.dynamics import Dynamics
from strips.model.expressions import TOTAL_COST, Expression, Number
from strips.model.features import reads_total_cost
from strips.model.formulas import EQUALS, And, Atom, Forall, Formula, Not, Or
from strips.model.plan import Step
from strips.model.problem import Action, Cost, Problem
from strips.model.relation import Rows, relations_of
from strips.model.schemas import finders
from strips.model.state import State, initial_state, initial_values
from strips.model.substitution import bindings, substitute

Binding = Mapping[str, str]

MANY = 100  # relations
new_tuple: Any = tuple.__new__  # makes a named tuple without a call to Python code


class World(Dynamics):
    """`state` has been checked; the initial state if None. Bare atoms come with the initial values."""

    def __init__(self, problem: Problem, state: Iterable[Atom] | None = None, budget: Budget | None = None) -> None:
        if budget is None:
            budget = Budget()
        if state is None:
            state = initial_state(problem, budget.limits)
        stored = state.relations if type(state) is State else relations_of(state)
        Dynamics.__init__(self, problem, stored, budget)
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

        return value_of(self, expression, binding or {})

    def unmet(self, formula: Formula, binding: Binding | None = None) -> tuple[Formula, ...]:
        """The conjuncts that are false, with the binding filled in. A `forall` gives its false instances."""
        if self.holds(formula, binding):
            return ()
        formula = substitute(formula, binding) if binding else formula
        if isinstance(formula, And):
            return tuple({unmet: None for part in formula.parts for unmet in self.unmet(part)})
        if isinstance(formula, Forall):
            failing = bindings(self, formula.parameters, formula.body, False)
            return tuple({unmet: None for own in failing for unmet in self.unmet(formula.body, own)})
        return (formula,)

    def answers(self, query: Any, frame: list[str]) -> Rows:
        """All answers to a compiled query."""
        found: Rows = {}
        self.run(query, frame[:], found)
        return found

    def satisfies(self, query: Any, frame: list[str]) -> bool:
        return self.run(query, frame, None)

    def has_type(self, name: str, types: tuple[str, ...]) -> bool:
        return self.fits(name, types)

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
