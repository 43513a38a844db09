"""Ragged rows as two arrays: row `r` is `items[starts.items[r] : starts.items[r + 1]]`."""

from __future__ import annotations

from collections.abc import Iterable

import cython

from strips.limits.budget import Budget
from strips.tables.vectors import Ints


class Rows(Ints):
    """Built by pushing a row's items and then calling `end_row`."""

    def __init__(self, budget: Budget, rows: Iterable[Iterable[int]] = ()) -> None:
        Ints.__init__(self, budget)
        self.starts = Ints(budget, (0,))
        self.count = 0
        for row in rows:
            for value in row:
                self.push(value)
            self.end_row()

    def end_row(self) -> int:
        self.starts.push(self.size)
        self.count += 1
        return 0

    def length(self, row: int) -> int:
        return self.starts.items[row + 1] - self.starts.items[row]

    def append_row_to(self, row: int, target: Ints) -> int:
        return target.extend(self, self.starts.items[row], self.starts.items[row + 1])

    def contains(self, row: int, value: int) -> bool:
        for i in range(self.starts.items[row], self.starts.items[row + 1]):
            if self.items[i] == value:
                return True
        return False

    def inverted(self, columns: int, budget: Budget) -> Rows:
        """For each value below `columns`, the rows that hold it, in rising order. A counting sort."""
        result = Rows(budget)
        with cython.nogil:
            result.resize(self.size, 0)
            result.starts.resize(columns + 2, 0)
            for i in range(self.size):
                result.starts.items[self.items[i] + 2] += 1
            for i in range(columns):
                result.starts.items[i + 2] += result.starts.items[i + 1]
            for row in range(self.count):
                budget.spend(2 + 3 * self.length(row))
                for i in range(self.starts.items[row], self.starts.items[row + 1]):
                    cursor = self.items[i] + 1
                    result.items[result.starts.items[cursor]] = row
                    result.starts.items[cursor] += 1
        result.starts.size = columns + 1
        result.count = columns
        return result

    def row(self, row: int) -> list[int]:
        return [self.items[i] for i in range(self.starts.items[row], self.starts.items[row + 1])]
