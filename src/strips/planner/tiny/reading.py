"""Reads states and costs by what earlier queries have shown their names to mean."""

from __future__ import annotations

from typing import Any

from strips.errors import InputError
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST
from strips.model.formulas import Atom
from strips.model.problem import Problem
from strips.model.state import State
from strips.planner.tiny.planner import COST_LIMIT, SCALE
from strips.syntax.python.values import to_facts, to_values
from strips.tables.vectors import Ints

MOST_NAMES = 4096


class Reader:
    """It says False or None of whatever is not plain, so that the usual readers word any complaint."""

    def __init__(self, problem: Problem, atoms: list[Atom], budget: Budget) -> None:
        self.problem = problem
        self.numbers = {atom: number for number, atom in enumerate(atoms)}
        self.names: dict[Any, int] = dict(self.numbers)  # atoms' numbers, however they were written
        self.terms: dict[Any, Atom] = {}
        self.own_costs = {term: value * SCALE // 1 for term, value in problem.values.items()}
        self.own_are_exact = all(value * SCALE % 1 == 0 for value in problem.values.values())
        self.is_exact = True  # of the costs read last
        self.true = Ints(budget)  # of the state read last
        self.mentions = Ints(budget, [0] * len(atoms))

    def read_state(self, state: Any) -> bool:
        self.true.size = 0
        for i in range(self.mentions.size):
            self.mentions.items[i] = 0
        if type(state) is dict:
            mapping = state
            for name, truth in mapping.items():
                if not (truth is True or truth is False) or not self.mention(name, truth is True):
                    return False
        elif isinstance(state, (list, tuple, set, frozenset)) or type(state) is State:
            for name in state:
                if not self.mention(name, True):
                    return False
        else:
            return False
        return True

    def mention(self, name: Any, truth: bool) -> bool:
        if type(name) is not str and type(name) is not Atom:
            return False
        known = self.names.get(name)
        if known is None:
            try:
                facts = to_facts(self.problem, [name])
            except InputError:
                return False
            known = self.numbers.get(facts.true[0]) if len(facts.true) == 1 and not facts.values else None
            if known is None or len(self.names) > MOST_NAMES:
                return False
            self.names[name] = known
        atom = known
        if self.mentions.items[atom]:
            return self.mentions.items[atom] == 1 + truth
        self.mentions.items[atom] = 1 + truth
        if truth:
            self.true.push(atom)
        return True

    def read_costs(self, values: Any) -> dict[Atom, int] | None:
        self.is_exact = self.own_are_exact
        if values is None:
            return {}
        if type(values) is not dict:
            return None
        costs, mapping = {}, values
        for name, value in mapping.items():
            term = self.terms.get(name)
            if term is None:
                [term] = to_values(self.problem, {name: value})
                if term not in self.own_costs or term == TOTAL_COST or len(self.terms) > MOST_NAMES:
                    return None
                self.terms[name] = term
            if (type(value) is not int and type(value) is not float) or not 0 <= value < COST_LIMIT:
                return None
            amount = value
            whole = int(amount * 1e9 + 0.5)
            if whole / 1e9 != amount:  # or else that is the decimal which the float stands for
                whole, self.is_exact = max(whole - 1, 0), False
            costs[term] = whole
        return costs if len(costs) == len(mapping) else None
