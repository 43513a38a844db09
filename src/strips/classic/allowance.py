"""The solver's own bounds, within the caller's budget. Both are counts, so it gives up at the same point anywhere."""

from strips.limits.budget import Budget

MOST_NODES = 20_000
MOST_INFERENCES = 1_000_000  # a single proof can take exponential time, so nodes alone bound nothing
INFERENCES_PER_FACT = 20  # on top of that, since axioms may have to read a whole large model

INFERENCE_WORK = 5_000


class Exhausted(Exception):
    """The solver has run out of nodes, inferences or ideas. The message says which."""


class Allowance:
    def __init__(self, budget: Budget, most_nodes: int = MOST_NODES, facts: int = 0) -> None:
        self.budget = budget
        self.most_nodes = most_nodes
        self.most_inferences = MOST_INFERENCES + INFERENCES_PER_FACT * facts
        self.nodes = 0
        self.inferences = 0

    def count_inference(self, count: int = 1) -> None:
        if self.inferences >= self.most_inferences:
            raise Exhausted(f"the budget of {self.most_inferences:,} inferences is spent")
        self.inferences += count
        self.budget.spend(INFERENCE_WORK)

    def count_node(self) -> None:
        if self.nodes >= self.most_nodes:
            raise Exhausted(f"the budget of {self.most_nodes:,} nodes is spent")
        self.nodes += 1
        self.budget.limits.keep()
        self.report()

    def keep_atoms(self, count: int) -> None:
        self.budget.limits.keep(count)

    def report(self) -> None:
        self.budget.limits.counts.update(nodes=self.nodes, inferences=self.inferences)
