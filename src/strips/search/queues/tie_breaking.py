"""The open list of A*: lowest f first, then lowest h, then the newest.

Newest first crosses a plateau of free operators in depth (Asai and Fukunaga, 2017). Nodes with equal
keys form a stack of linked chunks, so a node takes little more than its four bytes.

With finely graded costs, nearly every node would have a stack to itself. So once there are many stacks, an f far
above the lowest is rounded down, as in a radix heap. Such a node comes out early, and the search puts it back.
"""

import cython

from strips.limits.budget import Budget
from strips.tables.heap import Heap
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

CHUNK = 8  # the top of the chunk below, then seven nodes
EMPTY = -1
LOW_BITS = 0x7FFFFFFF
NEAR = 128  # an f is rounded to this many steps of its distance from the lowest, or half as many
NODES_PER_STACK = 128


class OpenList:
    def __init__(self, budget: Budget) -> None:
        self.order = Heap(budget)  # the keys of the stacks that hold a node
        self.stacks = Interner(budget, 3)
        self.key = Ints(budget, (0, 0, 0))
        self.top = Ints(budget)  # for each stack, where in `chunks` its newest node is
        self.chunks = Ints(budget)
        self.spare = Ints(budget)
        self.floor = 0  # the f popped last
        self.free_stacks = 512  # before there are many

    def is_empty(self) -> bool:
        return self.order.size == 0

    def lowest_f(self) -> int:
        return self.order.top_key()

    def push(self, f: int, h: int, node: int) -> int:
        h = min(h, LOW_BITS)
        if f - self.floor >= NEAR and self.order.size >= self.allowance():
            f, h = self.rounded(f), 0
        stack = self.stack_for(f, h)
        top = self.top.items[stack]
        if top == EMPTY:
            self.order.push(f, h)
        if top == EMPTY or (top + 1) & (CHUNK - 1) == 0:
            chunk = self.new_chunk()
            self.chunks.items[chunk] = top
            top = chunk
        self.chunks.items[top + 1] = node
        self.top.items[stack] = top + 1
        return 0

    def pop(self) -> int:
        self.floor = self.order.top_key()
        stack = self.stack_for(self.floor, self.order.top_value())
        top = self.top.items[stack]
        node = self.chunks.items[top]
        top -= 1
        if top & (CHUNK - 1) == 0:
            self.spare.push(top)
            top = self.chunks.items[top]
        self.top.items[stack] = top
        if top == EMPTY:
            self.order.pop()
            if self.top.size > 2 * self.order.size + self.allowance():
                with cython.gil:
                    self.drop_empty_stacks()
        return node

    def allowance(self) -> int:
        return self.free_stacks + self.chunks.size // NODES_PER_STACK

    def rounded(self, f: int) -> int:
        """Still above `floor`."""
        shift = 0
        while (f - self.floor) >> shift >= NEAR:
            shift += 1
        return f >> shift << shift

    def drop_empty_stacks(self) -> None:
        budget = self.top.budget
        tops = Ints(budget)
        for i in range(self.order.size):
            stack = self.stack_for(self.order.keys.items[i], self.order.values.items[i])
            tops.push(self.top.items[stack])
        self.stacks, self.top = Interner(budget, 3), tops
        for i in range(self.order.size):
            self.stack_for(self.order.keys.items[i], self.order.values.items[i])
        budget.spend(5000 + 60 * self.order.size)

    def stack_for(self, f: int, h: int) -> int:
        self.key.items[0] = f & LOW_BITS
        self.key.items[1] = f >> 31
        self.key.items[2] = h
        stack = self.stacks.intern(self.key)
        if stack == self.top.size:
            self.top.push(EMPTY)
        return stack

    def new_chunk(self) -> int:
        if self.spare.size:
            return self.spare.pop()
        self.chunks.resize(self.chunks.size + CHUNK, 0)
        return self.chunks.size - CHUNK
