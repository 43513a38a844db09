cimport cython
from libc.stdint cimport uint64_t
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport words
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef uint64_t ONE, WORD
cdef int[::1] POSITIONS
cdef int position

@cython.final
cdef class Pairs:
    cdef readonly int count, width
    cdef uint64_t[::1] bits

    cpdef bint has(self, int fact, int other) noexcept nogil
    cdef void put(self, int row, int fact) noexcept nogil
    cdef void remove(self, int row, int fact) noexcept nogil
    cdef void fill(self, int row) noexcept nogil
    cdef void clear(self, int row) noexcept nogil
    @cython.locals(width=Py_ssize_t, target=Py_ssize_t, start=Py_ssize_t, word=Py_ssize_t)
    cdef void intersect(self, int row, Pairs source, int source_row) noexcept nogil
    cdef bint has_with_all(self, int fact, Ints facts, int start, int stop) noexcept nogil
    cdef bint has_all(self, Ints facts, int start, int stop) noexcept nogil
    cdef bint has_row(self, Rows rows, int row) noexcept nogil

cpdef int lowest_bit(uint64_t word) noexcept nogil
