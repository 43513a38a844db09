"""The dual simplex method (Lemke, 1954) on a dense tableau, for one small programme with ever new bounds.

It minimizes `cost · y` where each y, and each row of `A y`, has a lower bound. A change of bounds keeps the last basis
dual feasible, so a few pivots are enough. SciPy's solvers would need the GIL, and take longer to import than most
tasks take to solve.
"""

from __future__ import annotations

from array import array

from strips.limits.budget import Budget

TINY = 1e-9
SLACK = 1e-7  # by which a bound may be missed


class Simplex:
    """The variables are the columns' y, then the rows. Those that are not basic sit at their lower bounds.

    `tableau[j * rows + i]` is what basic variable i gains by a unit of nonbasic variable j.
    `price[j]` is what the cost gains.
    """

    def __init__(self, rows: int, columns: list[dict[int, float]], costs: list[float], budget: Budget) -> None:
        self.budget = budget
        self.rows, self.columns = rows, len(columns)
        budget.limits.keep(rows * len(columns) // 16)
        self.tableau = array("d", [0]) * (rows * len(columns) + 1)
        for j, column in enumerate(columns):
            for i, weight in column.items():
                self.tableau[j * rows + i] = weight
        self.price = array("d", [*costs, 0])
        self.nonbasic = array("i", range(len(columns) + 1))
        self.basic = array("i", range(len(columns), len(columns) + rows + 1))
        self.lower = array("d", [0]) * (len(columns) + rows + 1)  # of each variable
        self.at = array("d", [0]) * (len(columns) + 1)  # the value of each nonbasic one
        self.value = array("d", [0]) * (rows + 1)  # and of each basic one

    def solve(self, most_pivots: int) -> int:
        """The number of pivots. The basis is dual feasible even if they did not reach an optimum."""
        for j in range(self.columns):
            self.move(j, self.lower[self.nonbasic[j]] - self.at[j])
        for pivots in range(most_pivots):
            row = self.most_violated()
            column = -1 if row < 0 else self.cheapest_repair(row)
            if column < 0:
                return pivots
            self.pivot(row, column)
        return most_pivots

    def move(self, column: int, change: float) -> None:
        if change != 0:
            self.at[column] += change
            start = column * self.rows
            for i in range(self.rows):
                self.value[i] += change * self.tableau[start + i]
            self.budget.work += self.rows >> 1

    def most_violated(self) -> int:
        row, worst = -1, SLACK
        for i in range(self.rows):
            if self.lower[self.basic[i]] - self.value[i] > worst:
                row, worst = i, self.lower[self.basic[i]] - self.value[i]
        self.budget.work += self.rows + self.columns
        return row

    def cheapest_repair(self, row: int) -> int:
        """Of equally cheap columns, the one with the largest entry, which keeps the rounding errors small."""
        column, ratio, largest = -1, 0.0, 0.0
        for j in range(self.columns):
            entry = self.tableau[j * self.rows + row]
            if entry > TINY:
                own = self.price[j] / entry
                if column < 0 or own < ratio - TINY or (own <= ratio + TINY and entry > largest):
                    column, ratio, largest = j, own, entry
        return column

    def pivot(self, row: int, column: int) -> int:
        start, bound = column * self.rows, self.lower[self.basic[row]]
        entry = self.tableau[start + row]
        self.move(column, (bound - self.value[row]) / entry)
        for j in range(self.columns):
            other = j * self.rows
            factor = self.tableau[other + row] / entry
            if j != column and (factor > TINY or factor < -TINY):
                for i in range(self.rows):
                    self.tableau[other + i] -= factor * self.tableau[start + i]
                self.tableau[other + row] = -factor
                self.price[j] = max(self.price[j] - factor * self.price[column], 0)
                self.budget.work += self.rows >> 1
        for i in range(self.rows):
            self.tableau[start + i] /= entry
        self.tableau[start + row] = 1 / entry
        self.price[column] /= entry
        self.basic[row], self.nonbasic[column] = self.nonbasic[column], self.basic[row]
        self.value[row], self.at[column] = self.at[column], bound
        return self.budget.spend(6 * self.columns + 2 * self.rows)
