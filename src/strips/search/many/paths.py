"""The plans in a graph, cheapest first, by Lawler's partition (1972).

Once a plan is found, those that remain fall into parts: each follows the plan up to some step, and takes another
there. The best of a part is found by A* with the graph's distances, which goes straight to a goal unless the way is
barred by states that a loopless plan has already passed (Yen, 1971). All parts share one queue. Among equal costs the
shorter plan comes first, so loops that cost nothing starve no other plan.

With symmetries a node stands for many states. A path's `frame` says which fact each of its node's facts stands for.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any

from strips.limits.budget import Budget
from strips.search.many.graph import PlanGraph
from strips.search.pruning.analysis import Analysis
from strips.search.space.cursor import Cursors

PATH_WORK, MOVE_WORK = 1000, 300
ALL, LOOPLESS, UNORDERED = "all", "loopless", "unordered"


class Path:
    def __init__(self, before: Path | None, operator: int, node: int, cost: int, frame: dict[int, int]) -> None:
        self.before, self.operator, self.node, self.cost, self.frame = before, operator, node, cost, frame
        self.length: int = 0 if self.before is None else self.before.length + 1
        self.state = b""  # the real one, unless the kind is "all"
        self.multiset = 0  # 32 bits count the uses of each operator, if the kind is "unordered"
        self.choices: list[tuple[int, Any]] = []

    def operators(self) -> list[int]:
        path, operators = self, []
        while path.before is not None:
            operators.append(path.operator)
            path = path.before
        operators.reverse()
        return operators


class Part:
    """The plans that begin with one path."""

    def __init__(self, first: Path) -> None:
        self.first = first
        self.closed: set[object] = set()
        self.is_solved = False


class Paths:
    """`cursors` are for the task as it was before the analysis, and so are the operators of its plans."""

    def __init__(self, kind: str, analysis: Analysis | None, cursors: Cursors, budget: Budget) -> None:
        self.kind, self.cursors, self.budget = kind, cursors, budget
        self.initial = cursors.take().initial
        self.symmetries = None if analysis is None else analysis.symmetries
        count = (cursors.packing.layout if analysis is None else analysis).task.operator_count
        origins = range(count) if analysis is None or analysis.operators is None else analysis.operators.to_list()
        self.real: list[list[int]] = [[] for _ in range(count)]  # operators that do the same share the first's entry
        if self.symmetries is not None:
            self.symmetries.set_image({})
        for operator, origin in enumerate(origins):
            self.real[operator if self.symmetries is None else self.symmetries.image_of(operator)].append(origin)
        self.queue: list[tuple[int, int, int, Path | None, int, Any, Part | None]] = []
        self.places: dict[int, int] = {}  # of the operators in a multiset
        self.pushed = self.values = 0

    def plans(self, graph: PlanGraph) -> Iterator[tuple[int, list[int]]]:
        """With their costs. For "unordered", one multiset may come twice if its orders end in different states."""
        self.graph, start, self.values = graph, graph.start(), 0
        self.queue = [] if start is None else [(start[0], start[1], 0, None, -1, start, None)]
        while self.queue:
            found = self.advance()
            if found is not None:
                yield found.cost, found.operators()
        self.graph = None  # type: ignore[assignment]  # so that a dismissed search is freed

    def advance(self) -> Path | None:
        _, _, _, before, operator, move, part = heappop(self.queue)
        self.budget.spend(MOVE_WORK)
        if part is not None and part.is_solved:
            return None
        path = self.extended(before, operator, move)
        if part is None:
            part = self.new_part(path)
        mark = self.mark(path)
        if mark in part.closed:
            return None
        part.closed.add(mark)
        self.list_choices(path)
        if path.node not in self.graph.goals:
            self.offer(path, -1, part)
            return None
        if self.kind == UNORDERED:
            self.offer(path, -1, part)
        else:
            self.split(part, path)
        return path

    def extended(self, before: Path | None, operator: int, move: Any) -> Path:
        _, _, cost, _, node, generators = move
        frame = {} if before is None else before.frame
        for generator in generators:
            assert self.symmetries is not None
            frame = frame | {
                fact: frame.get(image, image) for fact, image in self.symmetries.generators[generator].items()
            }
        path = Path(before, operator, node, cost if before is None else before.cost + cost, frame)
        if self.kind != ALL:
            path.state = self.initial if before is None else self.cursors.successor(before.state, operator)
        self.budget.spend(PATH_WORK + 20 * len(frame) * len(generators))
        return path

    def mark(self, path: Path) -> object:
        """Of the paths of a part that share it, only the first goes on."""
        if self.kind == UNORDERED:
            if path.before is not None:
                place = self.places.setdefault(path.operator, len(self.places))
                path.multiset = path.before.multiset + (1 << 32 * place)
                self.budget.work += 2 * len(self.places)
                self.values += len(self.places) >> 6
            return path.state, path.multiset
        return path.state if self.kind == LOOPLESS else path.node

    def new_part(self, first: Path) -> Part:
        part, path = Part(first), first.before
        while path is not None and self.kind == LOOPLESS:
            part.closed.add(path.state)
            path = path.before
            self.budget.work += 30
        return part

    def list_choices(self, path: Path) -> None:
        if self.symmetries is not None:
            self.symmetries.set_image(path.frame)
        for move in self.graph.moves(path.node):
            if self.real[move[3]] and path.cost + move[0] <= self.graph.bound:
                image = move[3] if self.symmetries is None else self.symmetries.image_of(move[3])
                path.choices += [(operator, move) for operator in self.real[image]]
        self.values += 1 + len(path.choices) + len(path.frame) // 8
        self.budget.limits.afford(self.values)

    def offer(self, path: Path, taken: int, part: Part | None) -> None:
        """Queue each choice but one, in that part or else as the start of a new one. The latest has the first turn."""
        for operator, move in path.choices:
            if operator != taken:
                self.pushed -= 1
                heappush(
                    self.queue, (path.cost + move[0], path.length + move[1], self.pushed, path, operator, move, part)
                )
        self.budget.work += MOVE_WORK * len(path.choices)

    def split(self, part: Part, plan: Path) -> None:
        part.is_solved, part.closed = True, set()
        forks, path = [(plan, -1)], plan
        while path is not part.first and path.before is not None:
            forks.append((path.before, path.operator))
            path = path.before
        for path, taken in reversed(forks):
            self.offer(path, taken, None)
