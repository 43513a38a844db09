"""Exact costs as whole numbers: all of a problem's costs are multiplied by their common denominator."""

from __future__ import annotations

from math import lcm

from strips.errors import Diagnostic, InputError, UnsupportedError
from strips.ground.markers import MISSING, TOO_LARGE
from strips.ground.program import Program
from strips.ground.relations import Database
from strips.ground.scope import Scope
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.problem import Action, Cost
from strips.tables.vectors import Ints, Longs


class Costs:
    def __init__(self, program: Program, database: Database, budget: Budget) -> None:
        self.problem = problem = database.problem
        self.program = program
        self.metric = problem.metric
        self.scale = 1
        self.fixed = Longs(budget)  # for each action
        if self.metric:
            fixed = [schema.fixed_cost for schema in program.actions]
            self.scale = lcm(*{cost.denominator for cost in [*fixed, *problem.values.values()]})
            for cost in fixed:
                self.fixed.push(self.whole(cost))
            self.load_values(database, budget)

    def load_values(self, database: Database, budget: Budget) -> None:
        """Fill the database's functions. A value is found at its row plus its function's offset."""
        key = Ints(budget)
        self.values = Longs(budget)
        by_function: dict[str, list[Atom]] = {}
        for term in self.problem.values:
            by_function.setdefault(term[0], []).append(term)
        for terms in by_function.values():
            for term in terms:
                budget.spend(300)
                relation = database.encode(self.program.vocabulary.functions, term, key)
                relation.offset = self.values.size - relation.count
                relation.add(key)
                self.values.push(self.whole(self.problem.values[term]))

    def whole(self, cost: Cost) -> int:
        if cost < 0:
            raise InputError(f"the cost {cost} is negative")
        return min(int(cost * self.scale), TOO_LARGE)

    def exact(self, whole: int) -> Cost:
        if whole % self.scale == 0:
            return whole // self.scale
        from fractions import Fraction

        return Fraction(whole, self.scale)

    def of(self, action: int, scope: Scope) -> int:
        """The cost of an action under the scope's binding."""
        if not self.metric:
            return 1
        total = self.fixed.items[action]
        schema = self.program.actions[action]
        for term in schema.cost_terms:
            row = scope.find(term)
            if row < 0:
                return MISSING
            relation = scope.relations[term.relation]
            total += min(self.values.items[relation.offset + row], TOO_LARGE - total)
        return total

    def fault(self, action: Action, step: Step) -> InputError:
        """Why the step has no cost."""
        objects = {parameter.name: name for parameter, name in zip(action.parameters, step.args, strict=True)}
        for term in action.cost:
            if isinstance(term, Atom):
                ground = Atom(term.predicate, tuple([objects.get(name, name) for name in term.args]))
                if ground not in self.problem.values:
                    message = f"{ground} has no value, but the cost of {step} needs it"
                    return InputError([(self.problem.origin or Diagnostic(""))._replace(message=message)])
        unit = "" if self.scale == 1 else f" times 1/{self.scale}, the unit that makes every cost whole"
        message = f"the cost of {step} is too large: it must be less than 2^62{unit}"
        return UnsupportedError([(action.origin or Diagnostic(""))._replace(message=message)])
