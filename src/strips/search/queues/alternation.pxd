cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.heuristics.base cimport Heuristic
from strips.search.randomness cimport RandomGenerator
from strips.search.space.registry cimport Space
from strips.search.space.state cimport State
from strips.tables.heap cimport Heap
from strips.tables.vectors cimport Ints

cdef int BOOST, UNLISTED, END, TRIED
cdef int64_t EMPTY, MOST_COUNTED, NODE_MASK

@cython.final
cdef class Edges:
    cdef Space space
    cdef Budget budget
    cdef RandomGenerator random
    cdef Ints runs, full_run
    cdef int operator

    @cython.locals(j=int)
    cdef int write_run(self, Ints operators) except -1 nogil
    @cython.locals(node=int, edge=int)
    cdef bint take(self, Heap heap) except -1 nogil
    cdef int all_of(self, int node) except -1 nogil

cdef class Queue:
    cdef Budget budget
    cdef Heuristic by, ties
    cdef readonly bint preferred
    cdef Heap heap
    cdef int64_t turns
    cdef public Queue rest

    cdef int64_t priority(self, State state) except -1 nogil
    @cython.final
    @cython.locals(tie=int64_t)
    cdef int64_t counts(self) noexcept nogil
    cdef int leave(self, State state, int operator) except -1 nogil
    @cython.final
    @cython.locals(key=int64_t)
    cdef int push(self, State state, int node, int preferred_run) except -1 nogil
    @cython.final
    cdef void boost(self) noexcept nogil
    @cython.final
    cdef bint pop(self, Edges edges) except -1 nogil
    @cython.final
    @cython.locals(others=int64_t)
    cdef int64_t fewest_turns(self) noexcept nogil
    @cython.final
    cdef bint take_turn(self, int64_t turns, Edges edges) except -1 nogil
