cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.numeric.balanced cimport BalancedPlan
from strips.search.space.state cimport State
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END, LONGEST

cdef class NearestGoal(BalancedPlan):
    cdef Ints lasting, unmet

    @cython.locals(later=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    cdef int list_unmet(self, Ints goals, State state) except -1 nogil
