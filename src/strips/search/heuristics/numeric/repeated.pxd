cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.numeric.subgoaling cimport Subgoaling
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END

cdef class RepeatedPlan(Subgoaling):
    cdef int[::1] count
    cdef unsigned char[::1] is_visited
    cdef Ints visited, stack
    cdef int assumed

    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    @cython.locals(total=int64_t, count=int64_t)
    cdef int64_t length(self) noexcept nogil
    @cython.final
    cdef void forget(self) noexcept nogil
    @cython.final
    cdef int support(self, int goal, State state) except -1 nogil
    @cython.final
    @cython.locals(operator=int, repeats=int, trigger=int)
    cdef int record(self, int fact) except -1 nogil
    cdef int use(self, int operator, int repeats) except -1 nogil
