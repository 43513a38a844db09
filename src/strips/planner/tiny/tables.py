"""The task for one goal, pruned for that goal but for no state, with the search that is run on it."""

from __future__ import annotations

from strips.ground.grounding import GroundTask
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula, Not
from strips.model.problem import Problem
from strips.model.substitution import bound_atom
from strips.planner.tiny.planner import SCALE
from strips.search.algorithms.restarting import RestartingSearch
from strips.tables.vectors import Ints


class Tables:
    def __init__(self, problem: Problem, goal: Formula, ground: GroundTask, atoms: list[Atom], budget: Budget) -> None:
        self.goal, self.ground, self.task = goal, ground, ground.task
        self.search = RestartingSearch(ground.task, budget)
        facts = {ground.atom(fact): fact for fact in range(ground.task.stored_count)}
        self.fact = Ints(budget, [facts.get(atom, -1) for atom in atoms])  # -1 if the goal does not depend on the atom
        self.facts = Ints(budget)
        self.steps = [ground.step(operator) for operator in range(ground.task.operator_count)]
        self.actions = [ground.action(operator) for operator in range(ground.task.operator_count)]
        self.fixed: list[int] = []  # of each operator's cost
        self.terms: list[list[Atom]] = []
        self.exact = True
        self.has_own_costs = False
        self.unit = 0  # the costs' greatest common divisor, since small numbers are quicker to queue
        for step, number in zip(self.steps, self.actions, strict=True):
            action = problem.domain.actions[number]
            parts = action.cost if problem.metric else (1,)
            binding = {name: value for (name, _), value in zip(action.parameters, step.args, strict=True)}
            self.terms.append([bound_atom(part, binding) for part in parts if isinstance(part, Atom)])
            fixed = SCALE * sum([part for part in parts if not isinstance(part, Atom)])
            self.fixed.append(fixed // 1)
            self.exact = self.exact and fixed % 1 == 0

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
