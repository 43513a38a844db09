from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.queues.alternation cimport Frontier
from strips.search.heuristics.ff cimport FF
from strips.search.space.registry cimport Space
from strips.tables.vectors cimport Ints

cdef int BY_FF, PREFERRED_BY_FF, UNLISTED, NONE
cdef int64_t DEAD_END

cdef class LazySearch(Engine):
    cdef Space space
    cdef Frontier frontier
    cdef FF ff
    cdef Ints preferred
    cdef int preferred_edges, forced
    cdef int64_t estimate, best_estimate

    cdef int step(self) except -1 nogil
    cdef int follow(self, int operator) except -1 nogil
    cdef int exhausted(self) except -1 nogil
    cdef int visit(self) except -1 nogil
    cdef int arrive(self) except -1 nogil
    cdef bint is_corridor(self) except -1 nogil
    cdef int64_t priority(self) noexcept nogil
    cdef int open_node(self) except -1 nogil
