"""A ground task: integers only, and read-only once built.

Every condition is a conjunction of facts. Facts below `stored_count` make up a state; the others are
derived from it by rules. Disjunctions and quantifiers become derived facts, so nothing blows up.

A negated atom that some condition needs is a fact of its own, and `negation` and `negated` link the two.
- Stored: effects keep the pair in step. One that adds p deletes not-p, and one that deletes p adds
  not-p. When effects that fire together add both, p wins.
- Derived: not-p has no rules. It holds if p does not, once all rules of p's `layer` have fired. A rule
  reads derived facts of its head's layer or lower, and their negations only of strictly lower layers.
  not-p has the layer of p.

Rows of facts rise and hold no repeats. No row of adds shares a fact with its row of deletes. An operator
deletes what it and its firing effects delete, and then adds what they add.
"""

from strips.limits.budget import Budget
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

CONDITIONAL_EFFECTS = 1
DERIVED_FACTS = 2
ALL_FEATURES = CONDITIONAL_EFFECTS | DERIVED_FACTS


class Task:
    def __init__(self, budget: Budget) -> None:
        """An empty task, for its builder to fill."""
        self.fact_count = 0
        self.stored_count = 0
        self.negation = Ints(budget)  # for each fact p, the fact not-p, or -1
        self.negated = Ints(budget)  # for each fact not-p, the fact p, or -1
        self.layer = Ints(budget)  # for each fact; 0 if stored
        self.atoms = Rows(budget)  # for each fact, its predicate and objects as numbers; empty if it is no plain atom
        self.initial = Ints(budget)  # the stored facts that hold at first, negations included
        self.goal = Ints(budget)

        self.operator_count = 0
        self.precondition = Rows(budget)
        self.add = Rows(budget)
        self.delete = Rows(budget)
        self.cost = Longs(budget)  # whole numbers below 2**62: the problem's costs times one common factor

        # Operator o owns the conditional effects from first_effect[o] up to first_effect[o + 1].
        self.first_effect = Ints(budget, (0,))
        self.effect_condition = Rows(budget)
        self.effect_add = Rows(budget)
        self.effect_delete = Rows(budget)

        self.rule_head = Ints(budget)
        self.rule_body = Rows(budget)

    def cost_of(self, operators: list[int]) -> int:
        return sum([self.cost.items[operator] for operator in operators])

    def features(self) -> int:
        """What it uses beyond STRIPS with costs. Techniques declare which of these they support."""
        conditional = CONDITIONAL_EFFECTS if self.effect_condition.count else 0
        return conditional | (DERIVED_FACTS if self.fact_count > self.stored_count else 0)
