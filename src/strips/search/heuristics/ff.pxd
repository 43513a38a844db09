cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.additive cimport Additive
from strips.search.heuristics.base cimport Heuristic
from strips.search.heuristics.relaxation cimport Relaxation
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END

cdef class FF(Heuristic):
    cdef Relaxation graph
    cdef Additive additive
    cdef readonly Ints goal
    cdef unsigned char[::1] in_plan, is_visited
    cdef int assumed
    cdef Ints visited, stack, weights

    @cython.locals(total=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    cdef bint find_plan(self, State state) except -1 nogil
    @cython.final
    cdef int weight_of(self, int operator) noexcept nogil
    @cython.final
    cdef void keep_helpful(self) noexcept nogil
    @cython.final
    cdef void forget(self) noexcept nogil
    @cython.final
    @cython.locals(top=int, need=int)
    cdef int support(self, int goal, State state) except -1 nogil
    cdef int record(self, int fact) except -1 nogil
