from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.space.registry cimport Space
from strips.tables.heap cimport Heap
from strips.tables.vectors cimport Longs

cdef class NeighbourhoodSearch(Engine):
    cdef Space space
    cdef int size, collected
    cdef public int64_t bound
    cdef Longs cost
    cdef Heap open

    cdef int step(self) except -1 nogil
    cdef int collect(self) except -1 nogil
    cdef int settle(self) except -1 nogil
    cdef int relax(self, int operator, int64_t cost) except -1 nogil
