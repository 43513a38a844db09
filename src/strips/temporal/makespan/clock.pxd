cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport ints, longs
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, MODES
cdef int64_t LATEST

@cython.final
cdef class Clock:
    cdef object describe
    cdef Budget budget
    cdef int[::1] first
    cdef int64_t[::1] duration
    cdef Ints accesses, holder, waits_for
    cdef Longs free, starts
    cdef int64_t origin, makespan
    cdef int last
    cdef double busy, squares, extra

    cdef int learn(self, int operator) except -1
    @cython.locals(access=int, position=int, operator=int, length=int64_t, end=int64_t)
    cdef int measure(self, Ints steps, Longs costs) except -1 nogil
    @cython.locals(middle=int, stop=int, start=int64_t, waits_for=int, i=int, earliest=int64_t, access=int, time=int64_t, key=int, other=int)
    cdef int64_t place(self, int position, int first, int64_t length) except -1 nogil
