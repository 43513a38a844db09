cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.base cimport saturated_sum
from strips.search.heuristics.hmax cimport MaxHeuristic
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END
cdef int FREE

cdef class LandmarkCut(MaxHeuristic):
    cdef Rows adders
    cdef Ints zone, entries, landmark
    cdef int[::1] first_node, last_node, breadth, first_breadth
    cdef unsigned char[::1] in_zone, in_landmark

    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.locals(spent=int64_t)
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil
    @cython.final
    cdef inline int narrowest(self, Ints facts, int start, int stop, int best) noexcept nogil
    @cython.final
    @cython.locals(done=int, work=int64_t)
    cdef int find_zone(self, int goal) except -1 nogil
    @cython.final
    cdef inline bint needs_zone(self, int node) noexcept nogil
    @cython.final
    @cython.locals(price=int64_t)
    cdef int64_t cut(self) except -1 nogil
    @cython.final
    @cython.locals(node=int)
    cdef int discount(self, int64_t price) except -1 nogil
    @cython.final
    cdef inline void mark_free(self, int node) noexcept nogil
