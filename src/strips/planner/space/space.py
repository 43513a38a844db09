"""One grounding with nothing pruned for the goal, and views of the search core on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, cast

from strips.errors import InputError
from strips.ground.grounding import Grounding
from strips.limits import FailedAllocationAsLimit
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.features import NUMBERS, is_durative, require
from strips.model.formulas import Atom
from strips.model.plan import Result
from strips.model.problem import Problem
from strips.model.state import State
from strips.planner.bounds import to_max_cost
from strips.planner.ledger import Ledger
from strips.planner.options import Options
from strips.planner.space import searching
from strips.planner.space.meaning import OUTSIDE, Meaning
from strips.search.heuristics.base import DEAD_END
from strips.search.randomness import RandomGenerator
from strips.search.recipes import BREADTH_FIRST, Recipe
from strips.search.space import bulk
from strips.search.space.cursor import Cursor, Cursors
from strips.search.space.packing import Packing
from strips.search.toolkit import Toolkit
from strips.syntax.python.checking import Atoms, checked, checked_state
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from strips.planner.space.arrays import Graph

T = TypeVar("T")
Packeds = Iterable[bytes] | bytes
LIMITS = ("time_limit", "memory_limit", "work_limit", "cancel", "on_progress")


class StateSpace:
    """A problem's states as `bytes`, and its changing atoms and its steps by index. Threads may share one.

    `applicable(packed)`, `successor(packed, index)` and `is_goal(packed)` are compiled.
    """

    def __init__(self, problem: Problem, **limits: Unpack[Options]) -> None:
        budget = budget_for(limits)
        with FailedAllocationAsLimit():
            self.problem = checked(problem, budget.limits)
            plain = self.problem
            if is_durative(plain):
                from strips.temporal.translation import whole_steps

                plain = whole_steps(plain)
            ground = Grounding(plain, budget).query(budget, prune=False)
            assert ground is not None
            self._ground, self._toolkit = ground, Toolkit(ground.task, budget)
            self._meaning = Meaning(self.problem, ground, self._toolkit.groups, budget.limits)
            self._packing = Packing(self._toolkit.layout, budget)
            budget.limits.keep(ground.task.operator_count)
            self.steps = tuple(map(ground.step, budget.limits.watch(range(ground.task.operator_count))))
        self._toolkit.budget = Budget()  # the limits were for this call alone
        columns = {fact: column for column, fact in enumerate(self._meaning.atoms)}
        self._columns = Ints(Budget(), [columns.get(fact, -1) for fact in range(ground.task.stored_count)])
        self._unit = ground.cost(1) - ground.cost(0)
        self._cursors = cursors = Cursors(self._packing)
        self.atoms = tuple(self._meaning.atoms.values())
        self.terms = tuple([term for term, _ in ground.variables])
        self.highest_cost = max(ground.task.cost.to_list(), default=0) * self._unit
        self.initial: bytes = self._with_cursor(lambda cursor: cursor.initial)
        self.applicable, self.successor, self.is_goal = cursors.applicable, cursors.successor, cursors.is_goal

    def __reduce__(self) -> tuple[object, ...]:
        return StateSpace, (self.problem,)

    def __repr__(self) -> str:
        return f"<StateSpace of {self.problem.name}: {len(self.atoms)} atoms, {len(self.steps)} steps>"

    def pack(self, state: Atoms, values: Mapping[Any, Any] | None = None) -> bytes:
        """`InputError` if the state has an atom or a value that the space has no room for."""
        given = checked_state(self.problem, state, values=values)
        facts, scaled = self._meaning.true_facts(given), self._meaning.scaled_values(given)
        try:
            packed = self._cursors.made_of(facts, scaled)
        except OverflowError:
            packed = b""
        if not packed or any(a != b and a == a for a, b in zip(scaled, self._cursors.contents(packed)[1], strict=True)):
            raise InputError(f"{OUTSIDE}: no steps lead to one of its values")
        return packed

    def unpack(self, packed: bytes) -> State:
        """The whole state, with the atoms that never change."""
        return self._meaning.state(*self._cursors.contents(packed))

    def cost(self, packed: bytes, index: int) -> Number:
        """What a step costs in a state where it applies."""
        return self._cursors.cost(packed, index) * self._unit

    def heuristic(self, name: str) -> Callable[[bytes], float]:
        """A built-in heuristic as a function of a packed state. It gives `math.inf` at a dead end."""
        guide = searching.built_in(name, self._toolkit)
        estimate = Cursors(self._packing, lambda budget: self._toolkit.heuristic(guide, budget)).estimate
        counts = name in searching.COUNTS or (self.terms and name in ("ff", "add"))
        scale = 1 if counts else float(1 / self._unit)

        def heuristic(packed: bytes) -> float:
            value = estimate(packed)
            return inf if value == DEAD_END else value if scale == 1 else value / scale

        return heuristic

    @cached_property
    def landmarks(self) -> tuple[frozenset[Atom], ...]:
        """Sets of atoms. Every plan passes through a state in which one atom of each set holds."""
        return self._sets_of_atoms(map(self._toolkit.landmarks.facts.row, range(self._toolkit.landmarks.facts.count)))

    @cached_property
    def mutex_groups(self) -> tuple[frozenset[Atom], ...]:
        """Sets of atoms of which at most one holds in any reachable state."""
        return self._sets_of_atoms([group for group in self._meaning.groups if len(group) > 1])

    def search(
        self,
        heuristic: str | Callable[[Any], Any] | None = None,
        engine: str = "greedy",
        batched: bool = False,
        admissible: bool = False,
        *,
        weight: float | None = None,
        max_cost: Number | float | None = None,
        **options: Any,
    ) -> Result:
        """Search from the initial state, by a built-in's name or by a function of a packed state or a list of them."""
        require(self.problem, "StateSpace.search", NUMBERS)
        weight = searching.weight_of(engine, weight)
        if engine == BREADTH_FIRST.name:
            recipe = BREADTH_FIRST
        elif isinstance(heuristic, str):
            recipe = Recipe(engine, "eager", (searching.built_in(heuristic, self._toolkit),), {"weight": weight})
        elif callable(heuristic):
            scale = 0 if weight == inf else float(1 / self._unit)
            guide = searching.adapted(heuristic, self._packing, batched, admissible, scale)
            recipe = Recipe(engine, "eager", (guide,), {"weight": weight})
        else:
            raise TypeError(f"a heuristic is a built-in's name or a function, not {heuristic!r}")
        run = searching.GuidedRun(recipe, admissible and callable(heuristic), self._toolkit, cast(Options, options))
        return run.verdict(self.problem, self._ground, to_max_cost(max_cost))

    def bits(self, packeds: Packeds) -> NDArray[Any]:
        """For each state, whether each of `atoms` holds."""
        return self._table(packeds, bulk.bits, bool, len(self.atoms), self._columns)

    def masks(self, packeds: Packeds) -> NDArray[Any]:
        """For each state, whether each of `steps` applies."""
        return self._table(packeds, bulk.masks, bool, len(self.steps))

    def values(self, packeds: Packeds) -> NDArray[Any]:
        """For each state, the value of each of `terms`, or NaN if it has none."""
        scaled = self._table(packeds, bulk.values, float, len(self.terms))
        scaled /= [factor for _, factor in self._ground.variables]
        return scaled

    def successors(self, packeds: Packeds, indices: ArrayLike) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """One step from each state: the next state, the cost, and whether the goal holds there.

        Where the step does not apply, the state stays and the cost is infinite.
        """
        from strips.planner.space.arrays import stepped

        return self._with_cursor(stepped, packeds, indices, self._unit)

    def walks(self, count: int, length: int, seed: int | None = None, start: bytes | None = None) -> NDArray[Any]:
        """Random walks, each a row of `length + 1` packed states. Where no step applies, a walk stays."""
        from strips.planner.space.arrays import shaped

        if count < 0 or length < 0:
            raise ValueError("count and length must be zero or more")
        start = self.initial if start is None else start
        self.is_goal(start)  # which checks it
        random = RandomGenerator(Random(None if seed is None else int(seed)).randrange(1, 1 << 30))
        data = self._with_cursor(bulk.walks, bytes(start), count, length, random)
        return shaped(data, f"S{self._packing.size}", count, length + 1)

    def explore(self, **limits: Unpack[Options]) -> Graph:
        """The whole reachable graph, with exact distances. A limit raises `LimitReached`."""
        from strips.planner.space.arrays import explored

        with FailedAllocationAsLimit():
            return explored(Cursor(self._packing, budget_for(limits)), self._unit)

    def distances(self, packeds: Packeds, **limits: Unpack[Options]) -> NDArray[Any]:
        """For each state, the cost of a cheapest plan from it. A limit raises `LimitReached`."""
        from strips.planner.space.arrays import labelled

        with FailedAllocationAsLimit():
            return labelled(Cursor(self._packing, budget_for(limits)), packeds, self._toolkit, self._unit)

    def _sets_of_atoms(self, rows: Iterable[list[int]]) -> tuple[frozenset[Atom], ...]:
        atoms = self._meaning.atoms
        return tuple(
            dict.fromkeys([frozenset(map(atoms.__getitem__, row)) for row in rows if atoms.keys() >= set(row)])
        )

    def _with_cursor(self, work: Callable[..., T], *arguments: Any) -> T:
        result = work(cursor := self._cursors.take(), *arguments)
        self._cursors.free.append(cursor)
        return result

    def _table(self, packeds: Packeds, fill: Callable[..., Any], kind: type, columns: int, *more: Any) -> NDArray[Any]:
        from strips.planner.space import arrays

        data, shape = arrays.flattened(packeds, self._packing.size)
        return arrays.shaped(self._with_cursor(fill, data, columns, *more), kind, *shape, columns)


def budget_for(limits: Options) -> Budget:
    if others := limits.keys() - LIMITS:
        raise TypeError(f"unknown option '{min(others)}'; the limits are {', '.join(LIMITS)}")
    return Ledger(limits).budget
