cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.ff cimport FF
from strips.search.heuristics.numeric.subgoaling cimport Subgoaling
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints

cdef int64_t DEAD_END

cdef class RepeatedPlan(FF):
    cdef Subgoaling costs
    cdef int[::1] count

    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    @cython.locals(total=int64_t, count=int64_t)
    cdef int64_t length(self) noexcept nogil
    @cython.locals(operator=int, repeats=int, trigger=int)
    cdef int record(self, int fact) except -1 nogil
    @cython.final
    cdef int uses(self, int operator) noexcept nogil
    cdef int use(self, int operator, int repeats) except -1 nogil
