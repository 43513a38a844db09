"""The way in: a problem goes in, and a plan or nothing comes out.

The method is incomplete, so nothing means "not found" and never "unsolvable".
"""

from collections.abc import Callable

from strips.classic import trace
from strips.classic.allowance import MOST_NODES, Allowance, Exhausted
from strips.classic.clauses import Operator, Translator, formula_of, names_of, operators_of
from strips.classic.differences import Differences
from strips.classic.goal_lists import Goal
from strips.classic.models import AtomIndex, WorldModel
from strips.classic.prover import Proof, Prover
from strips.classic.search import MeansEnds, Node
from strips.limits.budget import Budget
from strips.model.features import require
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.model.problem import Problem

INDEXING_WORK = 1_500

Listener = Callable[[trace.Event], object]


def means_ends(
    problem: Problem, budget: Budget, on_trace: Listener | None = None, most_nodes: int = MOST_NODES
) -> tuple[Step, ...] | None:
    """A plan, or None. The counts of nodes and inferences are left in `budget.limits.counts`."""
    require(problem, "the means-ends engine")
    allowance = Allowance(budget, most_nodes, len(problem.init))
    try:
        return _search(problem, allowance, on_trace)
    except Exhausted as reason:
        if on_trace:
            on_trace(trace.GaveUp(0, str(reason)))
        return None
    finally:
        allowance.report()


def _search(problem: Problem, allowance: Allowance, on_trace: Listener | None) -> tuple[Step, ...]:
    translator = Translator(problem, allowance)
    operators = list(operators_of(problem, translator))
    goal = Goal(Operator("", (), translator.clause(problem.goal, {}), ()))
    search = MeansEnds(Differences(operators, Prover(translator), goal), allowance)
    narrator = Narrator(search, on_trace) if on_trace else None
    for node in search.nodes(_initial_model(problem, allowance)):
        if narrator:
            narrator.tell(node)
        if node.solved:
            return node.plan.items()
    if narrator:
        narrator.drop()
    raise Exhausted("no relevant operator is left to try")


def _initial_model(problem: Problem, allowance: Allowance) -> WorldModel:
    allowance.keep_atoms(len(problem.init))
    facts = AtomIndex()
    for atom in problem.init:
        allowance.budget.spend(INDEXING_WORK)
        facts.add(atom)
    return WorldModel(facts)


class Narrator:
    """Tells, as events, how each node that the search takes up came from its parent."""

    def __init__(self, search: MeansEnds, on_trace: Listener) -> None:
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
        chosen = Step(operator.name, names_of(arguments))
        self.emit(trace.OperatorChosen(node.depth - 1, chosen, formula_of((purpose,), {})))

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
