cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.eager cimport EagerSearch
from strips.search.heuristics.lmcut cimport LandmarkCut
from strips.tables.vectors cimport Ints

cdef int RUNNING, FEWEST_STEPS
cdef int64_t DEAD_END

@cython.final
cdef class RestartingSearch(EagerSearch):
    cdef LandmarkCut lmcut

    @cython.locals(stop=int64_t)
    cdef int run_from(self, Ints facts, int64_t work) except -1
    @cython.locals(slot=int)
    cdef forget(self)
    cdef take_costs(self)
    cdef int unreachable_goal(self) except -2
