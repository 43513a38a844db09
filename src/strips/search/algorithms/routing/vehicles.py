"""The variables that move by themselves, and their shortest paths, by Dijkstra's algorithm when first asked for.

A move needs one value of a variable, gives it another, and touches nothing else. A variable with moves is a vehicle.
Where it has no other operators it is a root of the causal graph (Helmert, 2006); any others, such as a way through a
door that must first be opened, count as errands.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.variables import Variables
from strips.tables.arrays import flags, ints
from strips.tables.heap import Heap
from strips.tables.vectors import Ints, Longs

NONE = -1
FAR = 1 << 56  # no path, or too dear to tell; a few of these add up without overflow


class Vehicles:
    """For a task with no feature beyond STRIPS. A place is a fact of a vehicle."""

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self.variables, self.budget = variables, budget
        self.task = self.variables.task
        self.is_place = flags(budget, self.task.fact_count)
        self.is_move = flags(budget, self.task.operator_count)
        self.users = self.variables.users
        self.row = ints(budget, self.task.fact_count, NONE)  # where the paths from each place start in the tables
        self.distances, self.arrivals = Longs(budget), Ints(budget)  # an arrival is a path's last move
        self.open = Heap(budget)
        self.find()

    def find(self) -> None:
        is_vehicle = Ints(self.budget, [False] * self.variables.count)
        for operator in range(self.task.operator_count):
            if self.only_moves(operator):
                self.is_move[operator] = is_vehicle.items[self.variables.of[self.end_of(operator)]] = True
        for fact in range(self.task.fact_count):
            self.is_place[fact] = self.task.negated.items[fact] < 0 and is_vehicle.items[self.variables.of[fact]]
        self.budget.spend(5 * self.task.operator_count + 10 * self.task.fact_count)

    def only_moves(self, operator: int) -> bool:
        if not self.task.precondition.length(operator) == self.task.add.length(operator) == 1:
            return False
        start, end = self.start_of(operator), self.end_of(operator)
        if self.task.negated.items[start] >= 0 or self.task.negated.items[end] >= 0:
            return False
        return self.variables.of[start] == self.variables.of[end] and self.variables.writes.length(operator) == 1

    def needs_two_places(self, operator: int) -> bool:
        """Whether it asks two things of one vehicle, which one trip may not give."""
        start, stop = self.task.precondition.starts.items[operator], self.task.precondition.starts.items[operator + 1]
        for i in range(start, stop):
            for j in range(start, i):
                fact, other = self.task.precondition.items[i], self.task.precondition.items[j]
                if self.is_place[fact] or self.is_place[other]:
                    if self.variables.of[fact] == self.variables.of[other]:
                        return True
        return False

    def travel_in(self, plan: list[int]) -> int:
        return self.task.cost_of([operator for operator in plan if self.is_move[operator]])

    def start_of(self, move: int) -> int:
        return self.task.precondition.items[self.task.precondition.starts.items[move]]

    def end_of(self, move: int) -> int:
        return self.task.add.items[self.task.add.starts.items[move]]

    def entry(self, origin: int, place: int) -> int:
        shift = self.variables.layout.shift.items[self.variables.of[place]]
        return self.row[origin] + (self.variables.layout.value[place] >> shift) - 1

    def distance(self, origin: int, place: int) -> int:
        if origin == NONE:
            return FAR
        if self.row[origin] == NONE:
            self.explore(origin)
        return self.distances.items[self.entry(origin, place)]

    def explore(self, origin: int) -> int:
        self.row[origin] = self.arrivals.size
        for _ in range(self.variables.facts.length(self.variables.of[origin])):
            self.distances.push(FAR)
            self.arrivals.push(NONE)
        self.reach(origin, origin, 0, NONE)
        while self.open.size:
            distance = self.open.top_key()
            place = self.open.pop()
            if distance == self.distances.items[self.entry(origin, place)]:
                for i in range(self.users.starts.items[place], self.users.starts.items[place + 1]):
                    move = self.users.items[i]
                    if self.is_move[move]:
                        self.reach(origin, self.end_of(move), distance + self.task.cost.items[move], move)
                self.budget.spend(60 + self.users.length(place))
        return 0

    def reach(self, origin: int, place: int, distance: int, move: int) -> int:
        entry = self.entry(origin, place)
        self.budget.work += 5
        if distance >= self.distances.items[entry]:
            return 0
        self.distances.items[entry], self.arrivals.items[entry] = distance, move
        return self.open.push(distance, place)

    def write_path(self, origin: int, place: int, plan: Ints) -> int:
        """Append the moves of a path whose `distance` has been asked for."""
        first = plan.size
        while place != origin:
            plan.push(self.arrivals.items[self.entry(origin, place)])
            place = self.start_of(plan.items[plan.size - 1])
        for i in range((plan.size - first) // 2):
            plan.items[first + i], plan.items[plan.size - 1 - i] = plan.items[plan.size - 1 - i], plan.items[first + i]
        return 0
