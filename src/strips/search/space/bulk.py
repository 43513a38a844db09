"""Many states in one call. They stand one after another in `data`, and results are flat buffers."""

from __future__ import annotations

from array import array

from strips.search.heuristics.base import DEAD_END
from strips.search.randomness import RandomGenerator
from strips.search.space.cursor import Cursor
from strips.search.space.sieve import sieve_for
from strips.tables.vectors import Ints


def bits(cursor: Cursor, data: bytes, facts: Ints) -> bytearray:
    """For each state, whether each of the facts holds."""
    count = len(data) // cursor.packing.size
    result = bytearray(count * facts.size)
    for row in range(count):
        visit(cursor, data, row)
        for i in range(facts.size):
            result[row * facts.size + i] = cursor.state.holds[facts.items[i]]
    return result


def masks(cursor: Cursor, data: bytes) -> bytearray:
    """For each state, whether each operator applies."""
    count = len(data) // cursor.packing.size
    result = bytearray(count * cursor.task.operator_count)
    for row in range(count):
        visit(cursor, data, row)
        cursor.successors.find(cursor.state)
        for i in range(cursor.successors.applicable.size):
            result[row * cursor.task.operator_count + cursor.successors.applicable.items[i]] = True
    return result


def values(cursor: Cursor, data: bytes) -> array[float]:
    """For each state, the value of each variable."""
    result, numbers = array("d"), cursor.task.numbers
    for row in range(len(data) // cursor.packing.size):
        visit(cursor, data, row)
        if numbers is not None:
            result.extend([cursor.state.values.value[variable] for variable in range(numbers.count)])
    return result


def steps(cursor: Cursor, data: bytes, operators: list[int]) -> tuple[bytearray, list[int], bytearray]:
    """Where each state's operator leads, its cost or `DEAD_END` if it does not apply, and whether that is a goal."""
    after, costs, goals = bytearray(data), [DEAD_END] * len(operators), bytearray(len(operators))
    for row in range(len(operators)):
        visit(cursor, data, row)
        if cursor.generate(operators[row]):
            costs[row] = cursor.state.step_cost(operators[row])
            cursor.state.load(cursor.state.next, 0)
            cursor.packing.write(cursor.state.packed, 0, after, row * cursor.packing.size)
        goals[row] = cursor.state.is_goal()
    return after, costs, goals


def walks(cursor: Cursor, start: bytes, count: int, length: int, random: RandomGenerator) -> bytearray:
    """For each walk, its start and the state after each step. Where nothing applies, it stays."""
    result, sieve = bytearray(count * (length + 1) * cursor.packing.size), None
    if length * count > cursor.task.precondition.size:  # enough steps to pay for one
        sieve = sieve_for(cursor.packing.layout, cursor.budget)
    packed = cursor.state.packed if sieve is None else cursor.words
    at = 0
    for _ in range(count):
        cursor.load(start, 0)
        for taken in range(length + 1):
            if taken and sieve is not None:
                sieve.find(packed, 0)
                if sieve.applicable.size:
                    sieve.apply(sieve.applicable.items[random.below(sieve.applicable.size)], packed)
            elif taken and cursor.list_applicable().size:
                cursor.state.apply(cursor.successors.applicable.items[random.below(cursor.successors.applicable.size)])
            cursor.packing.write(packed, 0, result, at)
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
    cursor.load(data, row * cursor.packing.size)
    return cursor.budget.spend(cursor.task.fact_count)
