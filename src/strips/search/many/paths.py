"""The plans in a graph, cheapest first, by Lawler's partition (1972).

Once a plan is found, those that remain fall into parts: each follows the plan up to some step, and takes another
there. The best of a part is found by A* with the graph's distances, which goes straight to a goal unless the way is
barred by states that a loopless plan has already passed (Yen, 1971). All parts share one queue. Among equal costs the
shorter plan comes first, so loops that cost nothing starve no other plan. A node's moves are sorted, and each is queued
only when the one before it has had its turn.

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

PATH_WORK, MOVE_WORK = 600, 400
VALUES_PER_LOOK = 4096  # at the memory limit
ALL, LOOPLESS, UNORDERED = "all", "loopless", "unordered"


class Path:
    def __init__(self, before: Path | None, operator: int, node: int, cost: int, frame: dict[int, int]) -> None:
        self.before, self.operator, self.node, self.cost, self.frame = before, operator, node, cost, frame
        self.length: int = 0 if self.before is None else self.before.length + 1
        self.state = b""  # the real one, unless the kind is "all"
        self.multiset = 0  # 32 bits count the uses of each operator, if the kind is "unordered"
        self.taken = -1  # the operator by which the best plan of its part goes on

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
        self.queue: list[tuple[int, int]] = []  # a heap of the costs and lengths that have a stack of moves
        self.stacks: dict[tuple[int, int], list[tuple[Path, int, int, Part | None]]] = {}
        self.places: dict[int, int] = {}  # of the operators in a multiset
        self.frame: dict[int, int] | None = None  # that the symmetries were given last
        self.values = self.afforded = 0

    def plans(self, graph: PlanGraph) -> Iterator[tuple[int, list[int]]]:
        """With their costs. For "unordered", one multiset may come twice if its orders end in different states."""
        self.graph, start, self.frame, self.queue, self.stacks = graph, graph.start(), None, [], {}
        self.values = self.afforded = 0
        found = None if start is None else self.visit(self.extended(None, -1, start), None)
        while found is not None or self.queue:
            if found is not None:
                yield found.cost, found.operators()
            found = self.advance() if self.queue else None
        self.graph = None  # type: ignore[assignment]  # so that a dismissed search is freed

    def advance(self) -> Path | None:
        """Take the best move in the queue. The path, if that ends a plan."""
        stack = self.stacks[self.queue[0]]
        before, choice, twin, part = stack.pop()
        if not stack:
            del self.stacks[heappop(self.queue)]
        self.budget.spend(MOVE_WORK)
        if part is not None and part.is_solved:
            return None
        move = self.graph.moves(before.node)[choice]
        twins = self.real_operators(move[3], before.frame)
        if twin + 1 < len(twins):
            self.offer(before, choice, twin + 1, part)
        else:
            self.offer(before, choice + 1, 0, part)
        if not twins or (part is None and twins[twin] == before.taken):
            return None
        return self.visit(self.extended(before, twins[twin], move), part)

    def real_operators(self, operator: int, frame: dict[int, int]) -> list[int]:
        if self.symmetries is None or not self.real[operator]:
            return self.real[operator]
        if frame is not self.frame:
            self.symmetries.set_image(frame)
            self.frame = frame
        return self.real[self.symmetries.image_of(operator)]

    def visit(self, path: Path, part: Part | None) -> Path | None:
        if part is None:
            part = self.new_part(path)
        mark = self.mark(path)
        if mark in part.closed:
            return None
        part.closed.add(mark)
        is_plan = path.node in self.graph.goals
        if is_plan and self.kind != UNORDERED:
            self.split(part, path)
        else:
            self.offer(path, 0, 0, part)
        return path if is_plan else None

    def extended(self, before: Path | None, operator: int, move: Any) -> Path:
        _, _, cost, _, node, generators = move
        frame = {} if before is None else before.frame
        for generator in generators:
            assert self.symmetries is not None
            moves, earlier, frame = self.symmetries.generators[generator], frame, frame.copy()
            for fact, image in moves.items():
                frame[fact] = earlier.get(image, image)
        path = Path(before, operator, node, cost if before is None else before.cost + cost, frame)
        if self.kind != ALL:
            path.state = self.initial if before is None else self.cursors.successor(before.state, operator)
        self.budget.spend(PATH_WORK + 20 * len(frame) * len(generators))
        self.values += 2 + (len(frame) // 8 if generators else 0)
        if self.values > self.afforded:
            self.afforded = self.values + VALUES_PER_LOOK + self.values // 16
            self.budget.limits.afford(self.afforded)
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

    def offer(self, path: Path, choice: int, twin: int, part: Part | None) -> None:
        """Queue a move, in that part or else as the start of a new one. The latest has the first turn."""
        moves = self.graph.moves(path.node)
        if choice < len(moves) and path.cost + moves[choice][0] <= self.graph.bound:
            key = path.cost + moves[choice][0], path.length + moves[choice][1]
            stack = self.stacks.get(key)
            if stack is None:
                stack = self.stacks[key] = []
                heappush(self.queue, key)
            stack.append((path, choice, twin, part))

    def split(self, part: Part, plan: Path) -> None:
        part.is_solved = True
        part.closed.clear()
        forks, path = [plan], plan
        while path is not part.first and path.before is not None:
            path.before.taken = path.operator
            path = path.before
            forks.append(path)
        for path in reversed(forks):
            self.offer(path, 0, 0, None)
