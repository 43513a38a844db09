"""Tells, as events, how each node that the search takes up came from its parent."""

from collections.abc import Callable

from strips.classic import trace
from strips.classic.clauses import formula_of, names_of
from strips.classic.prover import Proof
from strips.classic.search import Node, Search
from strips.model.formulas import Formula
from strips.model.plan import Step


class Narrator:
    def __init__(self, search: Search, on_trace: Callable[[trace.Event], object]) -> None:
        self.search = search
        self.emit = on_trace
        self.previous: Node | None = None

    def tell(self, node: Node) -> None:
        if node.parent and node.proof:
            if node.parent is not self.previous:
                self.drop()
                self.emit(trace.Resumed(node.parent.depth, _goal(node.parent), node.parent.plan.items()))
            if node.step:
                self._application(node.parent, node.proof, node.step, node)
            else:
                self._choice(node.proof, node)
        self.emit(trace.GoalSet(node.depth, _goal(node)))
        if node.solved:
            self.emit(trace.GoalProved(0, _goal(node, next(self.search.differences.proofs(node.goals, node.model)))))
        self.previous = node

    def drop(self) -> None:
        if self.previous and self.search.fate:
            why, evidence = self.search.fate
            self.emit(trace.Dropped(self.previous.depth, why, _goal(evidence)))

    def _choice(self, failed: Proof, node: Node) -> None:
        operator, arguments, purpose = node.goals.last
        assert purpose, "only the main goal has none"
        self.emit(trace.DifferenceFound(node.depth - 1, formula_of(failed.difference, failed.bindings)))
        self.emit(
            trace.OperatorChosen(node.depth - 1, Step(operator.name, names_of(arguments)), formula_of((purpose,), {}))
        )

    def _application(self, before: Node, proof: Proof, step: Step, after: Node) -> None:
        changed = sorted(before.model.changes ^ after.model.changes)
        added = tuple([atom for atom in changed if atom in after.model])
        deleted = tuple([atom for atom in changed if atom in before.model])
        self.emit(trace.GoalProved(before.depth, _goal(before, proof)))
        self.emit(trace.OperatorApplied(before.depth - 1, step, added, deleted))
        if after.plan.rest is not before.plan or after.plan.last != step:
            self.emit(trace.ModelRevisited(before.depth - 1, after.plan.items()))


def _goal(node: Node, proof: Proof | None = None) -> Formula:
    """The goal that a node works on, as far as its operator or a proof has instantiated it."""
    goal = node.goals.last
    return formula_of(goal.operator.precondition, (proof or goal.start()).bindings)
