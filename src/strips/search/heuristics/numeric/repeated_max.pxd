cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers
from strips.search.heuristics.hmax cimport MaxHeuristic
from strips.search.heuristics.numeric.flow cimport group_costs, rounded_up
from strips.search.space.state cimport State

cdef class RepeatedMax(MaxHeuristic):
    cdef Numbers numbers
    cdef int first_test_node
    cdef double[::1] price, highest_cost

    @cython.locals(gap=double)
    cdef int64_t evaluate(self, State state) except -1 nogil
