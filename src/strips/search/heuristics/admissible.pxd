from libc.stdint cimport int64_t
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.state cimport State

cdef int64_t CEILING

cdef class Admissible(Heuristic):
    cdef int64_t evaluate(self, State state) except -1 nogil
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil

cpdef int64_t saturated_sum(int64_t first, int64_t second) noexcept nogil
