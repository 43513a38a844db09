cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport ints
from strips.tables.heap cimport Heap
from strips.tables.vectors cimport Ints

cdef int BUCKETS, END

@cython.final
cdef class BucketQueue:
    cdef Budget budget
    cdef int[::1] first
    cdef Ints entries
    cdef Heap heap
    cdef int in_buckets
    cdef int64_t lowest, cost

    cdef int push(self, int64_t cost, int item) except -1 nogil
    cdef int pop(self) noexcept nogil
