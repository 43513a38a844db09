"""What a grounding asks of this package. A folding is kept, and serves each query that it can."""

from __future__ import annotations

from collections.abc import Mapping

from strips.errors import UnsupportedError
from strips.ground.graph import Graph
from strips.ground.numeric.folding import Folding
from strips.ground.numeric.query import NumericQuery
from strips.ground.numeric.tables import NumberTables
from strips.ground.program import Program
from strips.ground.pruning import Pruning
from strips.limits.budget import Budget
from strips.model.expressions import Atom, Number
from strips.model.features import counts_cost
from strips.model.formulas import Formula
from strips.model.problem import Problem


class Valuation:
    def __init__(self, problem: Problem, graph: Graph, program: Program, budget: Budget) -> None:
        self.problem, self.graph, self.program = problem, graph, program
        self.own = Folding(problem, graph, program, problem.values, budget)

    def query(self, pruning: Pruning, goal: Formula | None, values: Mapping[Atom, Number] | None) -> NumericQuery:
        values, folding = self.problem.values if values is None else values, self.own
        problem = self.problem if goal is None else self.problem.replace(goal=goal)
        if pruning.graph is not self.graph or counts_cost(problem) != folding.counts_cost or not folding.serves(values):
            folding = Folding(problem, pruning.graph, self.program, values, pruning.budget)
        return NumericQuery(folding, values, pruning)

    def tables(self, query: NumericQuery, everything: bool) -> NumberTables:
        query.keep_relevant(everything)
        try:
            return NumberTables(query)
        except OverflowError:
            raise UnsupportedError("a number is too large: values that change must stay below 1e300") from None
