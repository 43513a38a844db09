"""Many states in one call. They stand one after another in `data`, and results are flat rows of `width`."""

from __future__ import annotations

from array import array

from strips.search.heuristics.base import DEAD_END
from strips.search.randomness import RandomGenerator
from strips.search.space.cursor import Cursor
from strips.tables.vectors import Ints


def bits(cursor: Cursor, data: bytes, width: int, columns: Ints) -> bytearray:
    """For each state, whether each fact holds that has one of the columns. The others have -1 there."""
    count, layout = len(data) // cursor.packing.size, cursor.layout
    result = bytearray(count * width)
    for row in range(count):
        visit(cursor, data, row)
        for field in range(layout.fields.count):
            first = layout.fields.starts.items[field]
            fact = layout.fields.items[first]
            value = (cursor.words.items[layout.word[fact]] & layout.mask[fact]) >> layout.shift.items[field]
            column = columns.items[layout.fields.items[first + value - 1]] if value else -1
            if column >= 0:
                result[row * width + column] = True
    return result


def masks(cursor: Cursor, data: bytes, width: int) -> bytearray:
    """For each state, whether each operator applies."""
    count = len(data) // cursor.packing.size
    result = bytearray(count * width)
    for row in range(count):
        visit(cursor, data, row)
        cursor.find_applicable(False)
        for i in range(cursor.applicable.size):
            result[row * width + cursor.applicable.items[i]] = True
    return result


def values(cursor: Cursor, data: bytes, width: int) -> array[float]:
    """For each state, the value of each of the `width` variables."""
    count = len(data) // cursor.packing.size
    result = array("d", [0]) * (count * width + 1)
    view = result  # which compiled code can write without a call
    for row in range(count):
        visit(cursor, data, row)
        for variable in range(width):
            view[row * width + variable] = cursor.state.values.value[variable]
    return result


def steps(cursor: Cursor, data: bytes, operators: list[int]) -> tuple[bytearray, list[int], bytearray]:
    """Where each state's operator leads, its cost or `DEAD_END` if it does not apply, and whether that is a goal."""
    after, goals = bytearray(data), bytearray(len(operators))
    costs = [DEAD_END] * len(operators)
    for row in range(len(operators)):
        visit(cursor, data, row)
        if cursor.applies(operators[row]):
            costs[row] = cursor.generate(operators[row])
            cursor.check_values()
            cursor.move_to(cursor.next, 0)
            cursor.packing.write(cursor.words, 0, after, row * cursor.packing.size)
        goals[row] = cursor.is_goal()
    return after, costs, goals


def walks(cursor: Cursor, start: bytes, count: int, length: int, random: RandomGenerator) -> bytearray:
    """For each walk, its start and the state after each step. Where nothing applies, it stays."""
    result, at = bytearray(count * (length + 1) * cursor.packing.size), 0
    for _ in range(count):
        cursor.read(start, 0)
        for taken in range(length + 1):
            if taken:
                cursor.find_applicable(True)
                if cursor.applicable.size:
                    cursor.generate(cursor.applicable.items[random.below(cursor.applicable.size)])
                    cursor.move_to(cursor.next, 0)
            cursor.packing.write(cursor.words, 0, result, at)
            at += cursor.packing.size
            cursor.budget.spend(10)
    cursor.check_values()
    return result


def gathered(cursor: Cursor, states: Ints) -> bytearray:
    """All the states of a registry."""
    count = states.size // cursor.packing.layout.width
    result = bytearray(count * cursor.packing.size)
    for row in range(count):
        cursor.packing.write(states, row * cursor.packing.layout.width, result, row * cursor.packing.size)
        cursor.budget.spend(cursor.packing.size)
    return result


def visit(cursor: Cursor, data: bytes, row: int) -> int:
    cursor.read(data, row * cursor.packing.size)
    return cursor.budget.spend(cursor.task.fact_count)
