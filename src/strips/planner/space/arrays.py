"""Packed states as NumPy arrays of `bytes`. Only this module imports NumPy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from strips.model.expressions import Number
from strips.search.algorithms.engine import Outcome
from strips.search.algorithms.exploration import Exploration
from strips.search.heuristics.base import DEAD_END
from strips.search.space import bulk
from strips.search.space.cursor import FOREIGN, Cursor
from strips.search.toolkit import Toolkit

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("arrays of states need NumPy: pip install numpy", name="numpy") from error

TURN = 20_000_000


class Graph(NamedTuple):
    """Every reachable state, the initial one first, and every transition."""

    states: NDArray[np.bytes_]
    distance: NDArray[np.float64]  # for each state, the cost of a cheapest plan from it, or infinity
    edges: NDArray[np.int32]  # rows of a state, a step and the state that it leads to, by rising first state
    optimal: NDArray[np.bool_]  # for each edge, whether it is on a cheapest way to a goal
    goals: NDArray[np.int32]  # the states in which the goal holds


def flattened(packeds: Iterable[bytes] | bytes, size: int) -> tuple[bytes, tuple[int, ...]]:
    """The states one after another, and the shape that they came in."""
    if isinstance(packeds, bytes) and len(packeds) == size:
        return bytes(packeds), ()
    given = np.asarray(packeds if isinstance(packeds, np.ndarray | list | tuple | bytes) else list(packeds))
    if given.dtype == object:
        given = np.array(given.tolist())
    if given.size and (given.dtype.kind != "S" or given.itemsize != size):
        raise ValueError(FOREIGN)
    return given.tobytes(), given.shape


def shaped(buffer: Any, kind: Any, *shape: int) -> NDArray[Any]:
    return np.ndarray(shape, kind, buffer)


def in_own_unit(whole: Any, unit: Number) -> NDArray[np.float64]:
    costs = np.asarray(whole, np.int64)
    return np.where(costs == DEAD_END, np.inf, costs / float(1 / unit))  # 3 / 10 is 0.3, and 3 * 0.1 is not


def stepped(
    cursor: Cursor, packeds: Iterable[bytes] | bytes, indices: ArrayLike, unit: Number
) -> tuple[NDArray[np.bytes_], NDArray[np.float64], NDArray[np.bool_]]:
    data, shape = flattened(packeds, cursor.packing.size)
    after, costs, goals = bulk.steps(cursor, data, np.broadcast_to(indices, shape).ravel().tolist())
    states = shaped(after, f"S{cursor.packing.size}", *shape)
    return states, in_own_unit(costs, unit).reshape(shape), shaped(goals, bool, *shape)


def labelled(cursor: Cursor, packeds: Iterable[bytes] | bytes, toolkit: Toolkit, unit: Number) -> NDArray[np.float64]:
    from strips.planner.space.distances import Distances

    (data, shape), size = flattened(packeds, cursor.packing.size), cursor.packing.size
    whole = Distances(cursor, toolkit, [data[at : at + size] for at in range(0, len(data), size)]).all()
    return in_own_unit(whole, unit).reshape(shape)


def explored(cursor: Cursor, unit: Number) -> Graph:
    search, size, budget = Exploration(cursor, cursor.budget), cursor.packing.size, cursor.budget
    budget.limits.stage = "searching"
    while search.advance(TURN) == Outcome.RUNNING:
        budget.limits.counts["expanded"] = search.expanded
        cursor.check_values()
    cursor.check_values()
    count, edges = search.states.count, search.edges
    budget.limits.charge(count * (size + 16) + edges.size // 4)
    edges.measure(budget)
    rows, distances = edges.tables()
    return Graph(
        shaped(bulk.gathered(cursor, search.states), f"S{size}", count),
        in_own_unit(shaped(distances, np.int64, count), unit),
        shaped(rows, np.int32, edges.size // 4, 4)[:, :3],
        shaped(edges.on_cheapest_paths(budget), bool, edges.size // 4),
        np.array(edges.goals.to_list(), np.int32),
    )
