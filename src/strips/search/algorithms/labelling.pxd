cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.eager cimport EagerSearch
from strips.search.heuristics.base cimport Heuristic, saturated_sum
from strips.search.space.state cimport State
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints, Longs

cdef int64_t DEAD_END, UNKNOWN, CLOSED

cdef class Learnt(Heuristic):
    cdef public Heuristic base
    cdef readonly int safe_for, admissible_for
    cdef Interner states
    cdef Longs least
    cdef Ints is_exact
    cdef int64_t exact

    @cython.locals(known=int)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.locals(known=int, estimate=int64_t)
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil
    @cython.final
    cdef int learn(self, Ints packed, int64_t distance, bint is_exact) except -1

cdef class Labelling(EagerSearch):
    cdef readonly Learnt learnt
    cdef int last

    cpdef begin(self, Ints start)
    @cython.locals(node=int)
    cpdef int64_t conclude(self) except -1
    @cython.locals(node=int, cost=int64_t)
    cdef int step(self) except -1 nogil
    @cython.locals(rest=int64_t)
    cdef int remember(self, int node, bint is_exact) except -1
