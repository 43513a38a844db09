"""Action costs. A cost is any arithmetic over parameters and static fluents, so it is worked out into a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

from unified_planning import model as up

from strips.errors import UnsupportedError
from strips.integrations.up.expressions import NODE_WORK, Binding, Expressions, NoValue
from strips.model.formulas import FALSE, TRUE, Atom, Formula, Parameter
from strips.model.problem import Cost


class Costs:
    def __init__(self, expressions: Expressions, metrics: list[Any]) -> None:
        if len(metrics) > 1:
            raise UnsupportedError("the problem has more than one quality metric")
        self.expressions = expressions
        self.metric = metrics[0] if metrics and metrics[0].is_minimize_action_costs() else None
        self.functions: dict[str, tuple[Parameter, ...]] = {}
        self.values: dict[Atom, Cost] = {}
        self.priced: list[Atom] = []  # the rows of the tables that have gaps

    def of(self, action: up.Action, binding: Binding) -> tuple[tuple[Cost | Atom, ...], Formula]:
        """An action's cost, and the condition under which it has one."""
        if self.metric is None:
            return (), TRUE
        node = self.metric.get_action_cost(action)
        if node is None:
            raise UnsupportedError(f"the action {action.name} has no cost, and the metric has no default")
        symbols = self.expressions.symbols
        used = [p for p in dict.fromkeys(_parameters_in(node)) if p.type.is_user_type()]
        table, complete = self._table(node, used, binding)
        if not used:
            return tuple(table.values()), TRUE if complete else FALSE
        function, args = symbols.names.fresh(f"cost-{action.name}"), tuple(symbols.name(binding[p]) for p in used)
        self.functions[function] = tuple(map(Parameter, args))
        self.values.update((Atom(function, row), cost) for row, cost in table.items())
        if complete:
            return (Atom(function, args),), TRUE
        priced = symbols.names.fresh(f"priced-{action.name}")
        self.priced += [Atom(priced, row) for row in table]
        return (Atom(function, args),), symbols.predicate(priced, args)

    def _table(self, node: up.FNode, used: list[Any], binding: Binding) -> tuple[dict[tuple[Any, ...], Cost], bool]:
        symbols = self.expressions.symbols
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


def _parameters_in(node: up.FNode) -> Iterator[up.Parameter]:
    if node.is_parameter_exp():
        yield node.parameter()
    for argument in node.args:
        yield from _parameters_in(argument)
