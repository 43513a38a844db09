"""The way in: a problem goes in, and a plan or nothing comes out.

The method is incomplete, so nothing means "not found" and never "unsolvable".
"""

from collections.abc import Callable

from strips.classic.allowance import MOST_NODES, Allowance, Exhausted
from strips.classic.axioms import Axioms
from strips.classic.clauses import Translator
from strips.classic.differences import Differences
from strips.classic.goal_lists import Goal
from strips.classic.models import Facts, WorldModel
from strips.classic.narration import Narrator
from strips.classic.operators import Operator, operators_of
from strips.classic.prover import Prover
from strips.classic.search import Search
from strips.classic.trace import Event, GaveUp
from strips.limits.budget import Budget
from strips.model.features import require
from strips.model.plan import Step
from strips.model.problem import Problem

INDEXING_WORK = 1_500

Listener = Callable[[Event], object]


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
            on_trace(GaveUp(0, str(reason)))
        return None
    finally:
        allowance.report()


def _search(problem: Problem, allowance: Allowance, on_trace: Listener | None) -> tuple[Step, ...]:
    translator = Translator(problem, allowance)
    operators = list(operators_of(problem, translator))
    goal = Goal(Operator("", (), translator.clause(problem.goal, {}), ()))
    search = Search(Differences(operators, Prover(Axioms(problem, translator), allowance), goal), allowance)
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
    facts = Facts()
    for atom in problem.init:
        allowance.budget.spend(INDEXING_WORK)
        facts.add(atom)
    return WorldModel(facts)
