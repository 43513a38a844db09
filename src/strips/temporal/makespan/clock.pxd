cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport ints, longs
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, MODES
cdef int64_t LONGEST, LATEST

@cython.final
cdef class Clock:
    cdef object describe
    cdef Budget budget
    cdef int[::1] first
    cdef int64_t[::1] duration
    cdef Ints accesses, holder, waits_for
    cdef Longs free, starts, undo
    cdef bint is_undone
    cdef int64_t origin, makespan
    cdef int last, shift
    cdef double busy, squares, extra, per_square, per_busy

    cdef int learn(self, int operator) except -1
    cdef int measure(self, Ints steps, Longs costs) except -1 nogil
    @cython.locals(position=int, operator=int, cost=int64_t, length=int64_t, end=int64_t)
    cdef int extend(self, Ints steps, Longs costs) except -1 nogil
    @cython.locals(length=int, makespan=int64_t, busy=double, squares=double, extra=double, energy=double)
    cdef double preview(self, Ints steps, Longs costs) except -1 nogil
    cdef double energy(self) noexcept nogil
    cdef calibrate(self)
    @cython.locals(middle=int, stop=int, start=int64_t, waits_for=int, i=int, earliest=int64_t, access=int, time=int64_t, key=int, other=int)
    cdef int64_t place(self, int position, int first, int64_t length) except -1 nogil
