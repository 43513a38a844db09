"""Metrics. An action's cost over parameters and static fluents is worked out into a table, which keeps it classical."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

from unified_planning import model as up

from strips.errors import UnsupportedError
from strips.integrations.up.expressions import NODE_WORK, Binding, Expressions, Lookups, NoValue
from strips.integrations.up.folding import all_of
from strips.model.expressions import TOTAL_COST
from strips.model.formulas import FALSE, TRUE, Atom, Formula, Parameter
from strips.model.problem import Assignment, Cost, Effect, Objective
from strips.tables.atoms import acyclic


class Costs:
    def __init__(self, expressions: Expressions, metrics: list[Any], timed: bool) -> None:
        if len(metrics) > 1:
            raise UnsupportedError("the problem has more than one quality metric")
        self.expressions = expressions
        self.metric = metrics[0] if metrics and metrics[0].is_minimize_action_costs() else None
        # With durations, a plan costs its makespan unless its steps are counted.
        by_length = any(metric.is_minimize_sequential_plan_length() for metric in metrics)
        self.counted = self.metric is not None or (timed and by_length)
        self.objective = None
        for metric in metrics:
            if metric.is_minimize_makespan() and not timed:
                raise UnsupportedError("a makespan needs durative actions")
            if metric.is_minimize_expression_on_final_state() or metric.is_maximize_expression_on_final_state():
                maximize = metric.is_maximize_expression_on_final_state()
                self.objective = Objective(expressions.plain_number(metric.expression, {}), maximize)
        self.values: dict[Atom, Cost] = {}
        self.priced: list[Atom] = []  # the rows of the tables that have gaps

    def of(self, action: up.Action, binding: Binding) -> tuple[tuple[Cost | Atom, ...], tuple[Effect, ...], Formula]:
        """An action's cost, as terms or as an effect, and the condition under which it has one."""
        if self.metric is None:
            return (1,) * self.counted, (), TRUE
        node = self.metric.get_action_cost(action)
        if node is None:
            raise UnsupportedError(f"the action {action.name} has no cost, and the metric has no default")
        symbols = self.expressions.symbols
        if symbols.reads_changing(node):
            lookups: Lookups = {}
            charge = Assignment("increase", TOTAL_COST, self.expressions.number(node, binding, lookups))
            effect = Effect((), (), all_of(lookups.values()), tuple(lookups), (charge,))
            return (), (effect,), self.expressions.defined(node, binding, True)
        parts = _parts_of(node)
        used = list({part.parameter(): None for part in parts if part.is_parameter_exp() and part.type.is_user_type()})
        table, complete = self._table(node, used, binding)
        if not used:
            return tuple(table.values()), (), TRUE if complete else FALSE
        function, args = symbols.names.fresh(f"cost-{action.name}"), tuple(symbols.name(binding[p]) for p in used)
        symbols.functions[function] = tuple(map(Parameter, args))
        self.values |= {acyclic(Atom, function, row): cost for row, cost in symbols.budget.limits.watch(table.items())}
        if complete:
            return (Atom(function, args),), (), TRUE
        priced = symbols.names.fresh(f"priced-{action.name}")
        self.priced += [Atom(priced, row) for row in table]
        return (Atom(function, args),), (), symbols.predicate(priced, args)

    def _table(self, node: up.FNode, used: list[Any], binding: Binding) -> tuple[dict[tuple[Any, ...], Cost], bool]:
        symbols = self.expressions.symbols
        if node.is_fluent_exp() and [part.is_parameter_exp() and part.parameter() for part in node.args] == used:
            given: dict[tuple[Any, ...], Any] = dict(symbols.initial_values(node.fluent()))  # it is a table already
            if min(given.values(), default=0) >= 0:
                return given, node.fluent() not in symbols.partial
        table, complete = {}, True
        for row in product(*(symbols.values_of(parameter.type) for parameter in used)):
            symbols.budget.spend(NODE_WORK)
            try:
                cost: Any = self.expressions.term(node, {**binding, **dict(zip(used, row, strict=True))}, {})
            except (NoValue, ZeroDivisionError):
                complete = False
                continue
            if cost < 0:
                raise UnsupportedError(f"the cost {node} can be negative")
            symbols.budget.limits.keep()
            table[row] = cost.numerator if cost.denominator == 1 else cost
        return table, complete


def _parts_of(node: up.FNode) -> Iterator[up.FNode]:
    yield node
    for argument in node.args:
        yield from _parts_of(argument)
