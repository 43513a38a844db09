from libc.stdint cimport int64_t
from strips.lifted.space cimport Space
from strips.search.algorithms.engine cimport Engine
from strips.tables.heap cimport Heap

cdef class LiftedEngine(Engine):
    cdef Space space
    cdef Heap open
    cdef int last_node

    cdef int step(self) except -1 nogil
    cdef int proceed(self) except -1
    cdef int offer(self, int action, int unmet, int64_t key) except -1
