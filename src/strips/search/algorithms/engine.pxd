cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.tables.vectors cimport Ints

cdef int RUNNING, FOUND, PROVED, GAVE_UP

cdef class Engine:
    cdef readonly Budget budget
    cdef public int outcome
    cdef readonly Ints plan
    cdef readonly int64_t expanded, evaluated, lower_bound
    cdef public int64_t bound
    cdef readonly bint is_complete

    @cython.locals(target=int64_t)
    cpdef advance(self, int64_t work)
    cdef int step(self) except -1 nogil
    @cython.final
    cdef int found(self) noexcept nogil
    @cython.final
    cdef int exhausted(self) noexcept nogil
    @cython.final
    cdef int proved(self) noexcept nogil
    @cython.final
    cdef int give_up(self) noexcept nogil
