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

A comparison of values is a derived fact of layer 0. A step that would read a missing value, divide by zero or change
a value in two ways has a precondition that says so, so facts alone decide what applies.
"""

from __future__ import annotations

from array import array

from strips.limits.budget import Budget
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

CONDITIONAL_EFFECTS = 1
DERIVED_FACTS = 2
NUMBERS = 4
INEXACT = 8  # values are rounded, so no search proves anything


class Numbers:
    """The values of a task. Each is a double, scaled to be a whole number where the task allows, and NaN if missing.

    A form is a weighted sum of slots plus a constant. The slots below `count` are the variables. Slot `count + k` is
    the product or quotient of the forms `left[k]` and `right[k]`.

    The first forms are the gauges. A comparison holds when its gauge has reached its threshold. Gauge g has the
    comparisons from `first_test[g]` up to `first_test[g + 1]`, by rising threshold.

    An operator or a conditional effect has a group of updates; group 0 is empty. Updates read the state before the
    step. One whose target is `count` adds to the step's cost.
    """

    def __init__(self, budget: Budget) -> None:
        none = array("d")
        self.count = 0
        self.initial = self.low = self.high = none  # no value ever leaves these bounds
        self.whole = Ints(budget)  # whether a variable only takes whole values
        self.preference = Ints(budget)  # 1 if a higher value is never worse, -1 if a lower one is not, or 0
        self.limit = 0.0  # while no slot is larger, sums of whole numbers are exact
        self.overflowed = False  # set by a search that met a larger one; nothing is proved after that

        self.slots = Rows(budget)  # of each form
        self.weight = self.constant = none
        self.left, self.right, self.divides = Ints(budget), Ints(budget), Ints(budget)

        self.first_test = Ints(budget, (0,))
        self.threshold = none
        self.floor = none  # below which each gauge never is
        self.test_fact, self.gauge_of = Ints(budget), Ints(budget)
        self.test_of = Ints(budget)  # for each fact, its comparison or -1
        self.gauges_on = Rows(budget)  # for each variable, the gauges that read it

        self.targets = Rows(budget)  # of each group's updates
        self.amount = Ints(budget)  # a form for each update
        self.assigns = Ints(budget)  # whether the amount replaces the value, or else adds to it
        self.has_surcharges = False

        # For each group, the gauges that it may raise. With each: by how much, or 0 if that depends on the state;
        # by how much at most; a level that it never takes it beyond; and a comparison that any gain needs, or -1.
        self.raises = Rows(budget)
        self.gain = self.most_gain = self.ceiling = none
        self.enabler = Ints(budget)
        self.lowers = Rows(budget)  # the gauges that each group always lowers, and by how much at least
        self.loss = none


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

        self.numbers: Numbers | None = None
        self.operator_group, self.effect_group = Ints(budget), Ints(budget)  # of updates, if it has numbers
        self.other_features = 0  # those that do not show in the tables

    def cost_of(self, operators: list[int]) -> int:
        """Without what they cost in one state and not in another."""
        return sum([self.cost.items[operator] for operator in operators])

    def features(self) -> int:
        """What it uses beyond STRIPS with costs. Techniques declare which of these they support."""
        conditional = CONDITIONAL_EFFECTS if self.effect_condition.count else 0
        derived = DERIVED_FACTS if self.fact_count > self.stored_count else 0
        numeric = 0 if self.numbers is None else NUMBERS | (INEXACT if self.numbers.overflowed else 0)
        return conditional | derived | numeric | self.other_features
