"""What lifted search can take on: actions with unconditional effects whose preconditions, like the goal, are
conjunctions of literals. That covers types, equality, negation and costs. Everything else must be grounded.
"""

from __future__ import annotations

from strips.ground.conditions import Literal, Query, members, slots_of
from strips.ground.program import Schema, program_of
from strips.ground.relations import Database
from strips.ground.vocabulary import Terms
from strips.limits.budget import Budget
from strips.model.features import features
from strips.model.formulas import Atom
from strips.model.problem import Problem


def is_supported(problem: Problem, budget: Budget) -> bool:
    if features(problem):
        return False
    program = program_of(problem.domain, budget.limits)
    goal = members(True, Terms(program.vocabulary).condition(problem.goal, False, {}))
    return (
        not program.axioms
        and not any(schema.effects for schema in program.actions)
        and all(isinstance(part, Literal) for schema in program.actions for part in schema.conditions)
        and all(isinstance(part, Literal) for part in goal)
    )


class LiftedTask:
    """Read-only, so the searches share it. `goal` has atoms, each with the truth value that it needs."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.program = program_of(problem.domain, budget.limits)
        self.database = Database(problem, self.program.vocabulary, budget)
        if problem.metric:
            self.database.add_values(budget)
        terms = Terms(self.program.vocabulary)
        parts = members(True, terms.condition(problem.goal, False, {}))
        names = {slot: name for name, slot in terms.constants.items()}
        self.goal = [(self.atom(part, names), not part.negated) for part in parts if isinstance(part, Literal)]

    def atom(self, literal: Literal, names: dict[int, str]) -> Atom:
        return Atom(self.program.vocabulary.names[literal.relation], tuple([names[slot] for slot in literal.slots]))


def precondition(schema: Schema) -> list[Literal]:
    return [part for part in schema.conditions if isinstance(part, Literal)]


def applicable_query(task: LiftedTask, schema: Schema, given: tuple[int, ...] = ()) -> Query:
    """Finds the steps that apply and have a cost. Of those that have the same effects and cost, one is enough."""
    variables = tuple([slot for slot in schema.instance.slots if slot not in given])
    telling = slots_of(schema.changes + schema.cost_terms)
    needs = precondition(schema) + (schema.cost_terms if task.problem.metric else [])
    return Query(needs, variables, tuple([slot for slot in variables if slot in telling]))
