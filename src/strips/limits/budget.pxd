cimport cython
from libc.stdint cimport int64_t

cdef int64_t CHECK_INTERVAL, UNLIMITED

@cython.final
cdef class Budget:
    cdef readonly object limits
    cdef public int64_t work, allocated
    cdef readonly int64_t work_limit
    cdef int64_t next_check
    cdef public bint reports
    cdef public object on_check

    cpdef int spend(self, int64_t work) except -1 nogil
    cpdef check(self)
