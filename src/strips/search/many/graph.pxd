cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.eager cimport EagerSearch
from strips.search.space.edges cimport Edges

cdef int64_t DEAD_END

@cython.final
cdef class PlanGraph:
    cdef EagerSearch search
    cdef Edges edges
    cdef readonly int64_t bound
    cdef readonly set goals
    cdef dict known

    cpdef list moves(self, int node)
    @cython.locals(search=EagerSearch, target=int, operator=int)
    cdef list find_moves(self, int node)
