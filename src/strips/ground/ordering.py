"""Chooses the order in which a join reads its relations.

The cost of an order is the estimated number of rows that it visits, from the sizes of the relations and the
distinct objects in their columns (Selinger et al., "Access path selection", 1979). The order is greedy.
The more it is expected to cost, the more other beginnings are tried.
"""

from __future__ import annotations

from strips.ground.conditions import Literal
from strips.ground.relations import Relation
from strips.ground.scope import JoinScope

UNBOUND = 0  # in `scope.spreads`, which otherwise says how many objects a slot may hold
DISCONNECTED = 1000.0  # the handicap of a relation that would only multiply the rows so far


class Window:
    """The rows from `low` up to `high` of a literal's relation."""

    def __init__(self, literal: Literal, relation: Relation) -> None:
        self.literal = literal
        self.relation = relation
        self.low = 0
        self.high = relation.count
        self.visited = self.passed = 0.0  # rows for each binding so far, as last estimated
        self.unbound = 0
        self.connected = False


def best_order(scope: JoinScope, windows: list[Window], variables: tuple[int, ...]) -> list[Window]:
    """Windows that bind all the variables between them. Each variable must be in one of those given."""
    for window in windows:
        scope.measure(window.relation)
    best: list[Window] = []
    least = greedy_order(scope, windows, variables, best)
    effort = 0.0
    for window in windows:
        effort += len(windows) * (len(best) + 1)
        if effort > least:
            break
        order = [window]
        cost = greedy_order(scope, windows, variables, order)
        if cost < least:
            best, least = order, cost
    return best


def greedy_order(scope: JoinScope, windows: list[Window], variables: tuple[int, ...], order: list[Window]) -> float:
    """Complete `order`, which has one window or none, and return its cost."""
    for slot in variables:
        scope.spreads[slot] = UNBOUND
    rows, cost = 1.0, 0.0
    chosen = order.pop() if order else None
    while windows:
        scope.budget.spend(30 * len(windows))
        waiting = []
        for window in windows:
            estimate(scope, window)
            if window.unbound:
                waiting.append(window)
            else:
                cost += rows
                rows *= min(1.0, window.passed)
        if not waiting:
            break
        if chosen is None or not chosen.unbound:
            chosen = most_selective(waiting)
        cost += rows * (1.0 + chosen.visited)
        rows *= chosen.passed
        bind(scope, chosen)
        order.append(chosen)
        waiting.remove(chosen)
        windows, chosen = waiting, None
    return cost


def most_selective(windows: list[Window]) -> Window:
    best, least = windows[0], -1.0
    for window in windows:
        score = window.passed if window.connected or window.passed <= 1.0 else window.passed * DISCONNECTED
        if least < 0.0 or score < least:
            best, least = window, score
    return best


def estimate(scope: JoinScope, window: Window) -> None:
    window.visited = window.high - window.low
    window.unbound = 0
    window.connected = False
    fitting = 1.0
    for column in range(window.relation.arity):
        slot = window.literal.slots[column]
        spread = window.relation.spreads[column]
        if scope.spreads[slot] == UNBOUND:
            window.unbound += 1
            fitting *= min(1.0, (scope.type_sizes[scope.slot_types.items[slot]] + 0.1) / spread)
        else:
            window.connected = True
            window.visited /= max(spread, scope.spreads[slot])
    window.passed = window.visited * fitting


def bind(scope: JoinScope, window: Window) -> None:
    for column in range(window.relation.arity):
        slot = window.literal.slots[column]
        spread = window.relation.spreads[column]
        if scope.spreads[slot] == UNBOUND:
            scope.spreads[slot] = max(1, min(spread, scope.type_sizes[scope.slot_types.items[slot]]))
