"""Greedy action elimination (Nakhost and Müller, 2010).

Leave out one step, and with it every later step that no longer applies. If the goal still holds at the
end, keep the shorter plan. Whatever it returns has been replayed from the initial state.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.tables.vectors import Ints


def shorten(plan: Ints, layout: Layout, budget: Budget, work: int) -> int:
    """Remove needless steps from the plan, in place, for about that much work."""
    stop = budget.work + work
    state = State(layout, budget)
    before = Ints(budget)  # the state before the step being tried
    rest = Ints(budget)
    before.extend(state.packed, 0, state.packed.size)
    position = 0
    while position < plan.size and budget.work < stop:
        if works_without(plan, position, state, rest):
            plan.size = position
            plan.extend(rest, 0, rest.size)
            state.load(before, 0)
        else:
            state.load(before, 0)
            operator = plan.items[position]
            while position < plan.size and plan.items[position] == operator:  # no repeat of it can go either
                state.apply(operator)
                position += 1
            before.size = 0
            before.extend(state.packed, 0, state.packed.size)
        budget.spend(5 * (plan.size - position))
    return 0


def works_without(plan: Ints, position: int, state: State, rest: Ints) -> bool:
    rest.size = 0
    for i in range(position + 1, plan.size):
        if state.satisfies(state.task.precondition, plan.items[i]):
            state.apply(plan.items[i])
            rest.push(plan.items[i])
    return state.is_goal()
