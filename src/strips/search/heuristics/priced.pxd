cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.search.heuristics.base cimport Heuristic, saturated_sum
from strips.search.heuristics.hmax cimport MaxHeuristic
from strips.search.space.state cimport State

cdef int64_t DEAD_END

cdef class PricedPlan(Heuristic):
    cdef Task task
    cdef Heuristic ff

    @cython.locals(total=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil

cdef class PricedSum(MaxHeuristic):
    @cython.locals(total=int64_t, fact=int, node=int, i=int)
    cdef int64_t evaluate(self, State state) except -1 nogil
