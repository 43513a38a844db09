cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.lazy cimport LazySearch
from strips.tables.vectors cimport Longs

cdef class WeightedSearch(LazySearch):
    cdef int greed
    cdef public int64_t bound
    cdef Longs cost, weight

    @cython.locals(cost=int64_t)
    cdef int follow(self, int operator) except -1 nogil
    cdef int64_t priority(self) noexcept nogil
    cdef int exhausted(self) except -1 nogil
