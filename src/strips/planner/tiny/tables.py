"""The task for one goal, pruned for that goal but for no state, with the search that is run on it."""

from __future__ import annotations

from collections.abc import Mapping

from strips.ground.grounding import GroundTask
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula, Not
from strips.model.problem import Problem
from strips.model.substitution import substitute
from strips.planner.tiny.planner import SCALE
from strips.search.algorithms.restarting import RestartingSearch
from strips.tables.vectors import Ints


class Tables:
    def __init__(self, problem: Problem, goal: Formula, ground: GroundTask, budget: Budget) -> None:
        self.goal, self.ground, self.task = goal, ground, ground.task
        self.search = RestartingSearch(ground.task, budget)
        self.fact = Ints(budget)  # of each atom, or -1 if the goal does not depend on it
        self.facts = Ints(budget)
        self.steps = [ground.step(operator) for operator in range(ground.task.operator_count)]
        self.actions = [ground.action(operator) for operator in range(ground.task.operator_count)]
        self.fixed: list[int] = []  # of each operator's cost
        self.terms: list[list[Atom]] = []
        self.exact = True
        self.has_own_costs = False
        self.unit = 0  # the costs' greatest common divisor, since small numbers are quicker to queue
        for step, number in zip(self.steps, self.actions, strict=True):
            costs = problem.domain.actions[number : number + 1] if problem.metric else ()
            parts = [part for action in costs for part in action.cost]
            fixed = sum([part for part in parts if not isinstance(part, Atom)]) if problem.metric else 1
            names = [name for action in costs for name, _ in action.parameters]
            binding = dict(zip(names, step.args, strict=False))
            self.terms.append([substitute(part, binding) for part in parts if isinstance(part, Atom)])  # type: ignore[misc]
            self.fixed.append(fixed * SCALE // 1)
            self.exact = self.exact and fixed * SCALE == self.fixed[len(self.fixed) - 1]

    def number_facts(self, atoms: Mapping[Atom, int]) -> None:
        self.fact.resize(len(atoms), -1)
        for fact in range(self.task.stored_count):
            atom = self.ground.atom(fact)
            if atom is not None and atom in atoms:
                self.fact.items[atoms[atom]] = fact

    def set_costs(self, own: dict[Atom, int], given: dict[Atom, int]) -> None:
        self.unit = 0
        for operator in range(self.task.operator_count):
            cost = self.fixed[operator]
            terms = self.terms[operator]
            for term in terms:
                cost += given[term] if term in given else own[term]
            self.task.cost.items[operator] = cost
            while cost:
                self.unit, cost = cost, self.unit % cost
        for operator in range(self.task.operator_count if self.unit else 0):
            self.task.cost.items[operator] //= self.unit
        self.has_own_costs = not given
        self.search.take_costs()

    def run(self, true: Ints, work: int) -> int:
        self.facts.size = 0
        for i in range(true.size):
            if self.fact.items[true.items[i]] >= 0:
                self.facts.push(self.fact.items[true.items[i]])
        return self.search.run_from(self.facts, work)

    def literal(self, fact: int) -> Formula | None:
        if self.task.negated.items[fact] < 0:
            return self.ground.atom(fact)
        atom = self.ground.atom(self.task.negated.items[fact])
        return None if atom is None else Not(atom)
