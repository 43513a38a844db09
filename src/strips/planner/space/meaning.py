"""Between a `State` and the facts and values of a task that was grounded with nothing left out."""

from __future__ import annotations

from collections import Counter
from math import isnan, nan

from strips.errors import InputError
from strips.ground.grounding import GroundTask
from strips.limits import Limits
from strips.model.containers import Values
from strips.model.expressions import Number, exact
from strips.model.features import changing_predicates
from strips.model.formulas import Atom
from strips.model.problem import Problem
from strips.model.state import State, initial_state, state_of
from strips.tables.rows import Rows

OUTSIDE = "this state lies outside the space"


class Meaning:
    def __init__(self, problem: Problem, ground: GroundTask, groups: Rows, limits: Limits) -> None:
        self.problem, self.variables = problem, ground.variables
        limits.keep(ground.task.stored_count)
        stored = [(fact, ground.atom(fact)) for fact in limits.watch(range(ground.task.stored_count))]
        self.atoms = {fact: atom for fact, atom in stored if atom is not None}
        self.facts = {atom: fact for fact, atom in self.atoms.items()}
        self.groups = [[f for f in groups.row(group) if f in self.atoms] for group in limits.watch(range(groups.count))]
        self.groups_of = groups.inverted(ground.task.fact_count, groups.budget)
        self.initial = initial_state(problem, limits)
        self.fixed = [atom for atom in limits.watch(self.initial) if atom not in self.facts]
        self.fixed_set = frozenset(self.fixed)
        self.changing = changing_predicates(problem.domain)

    def state(self, facts: list[int], values: list[float]) -> State:
        atoms = [self.atoms[fact] for fact in sorted(facts) if fact in self.atoms]
        state = state_of(self.problem, [*self.fixed, *atoms])
        if not self.variables:
            return state
        own = dict(state.values)
        for (term, factor), value in zip(self.variables, values, strict=True):
            own.pop(term, None)
            if not isnan(value):
                above, below = value.as_integer_ratio()
                own[term] = exact(above, below * factor)
        return State(state.relations, self.problem, Values(own))

    def true_facts(self, state: State) -> list[int]:
        """The atoms that never change may be left out, but not just some of them: that would mean another problem."""
        facts, fixed = [], Counter[bool]()
        for atom in state:
            if atom in self.facts:
                facts.append(self.facts[atom])
            elif atom in self.fixed_set:
                fixed[atom.predicate in self.changing] += 1
            else:
                raise InputError(f"{OUTSIDE}: nothing can make {atom} true")
        for atom in self.fixed if 0 < fixed.total() < len(self.fixed) else ():
            if fixed[atom.predicate in self.changing] and atom not in state:
                raise InputError(f"{OUTSIDE}: nothing can make {atom} false. Give all atoms that never change, or none")
        holders: dict[int, int] = {}
        for fact in facts:
            for group in self.groups_of.row(fact):
                if holders.setdefault(group, fact) != fact:
                    raise InputError(
                        f"{OUTSIDE}: {self.atoms[holders[group]]} and {self.atoms[fact]} exclude each other"
                    )
        return facts

    def scaled_values(self, state: State) -> list[float]:
        others: dict[Atom, Number] = dict(state.values)
        scaled = [float(others.pop(term, nan) * factor) for term, factor in self.variables]
        for term, value in others.items():
            if self.initial.values.get(term) != value:
                raise InputError(f"{OUTSIDE}: nothing can change {term}")
        return scaled
