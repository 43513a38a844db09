cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.tables.arrays cimport ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int WORD_BITS

@cython.final
cdef class Layout:
    cdef readonly Task task
    cdef readonly int width
    cdef int[::1] word, mask, value
    cdef Rows fields
    cdef Ints field_at, shift, used
    cdef int first_open

    cdef claim_groups(self, Rows groups)
    cdef claim(self, int fact)
    @cython.locals(first=int, bits=int, bit=int, i=int)
    cdef place_field(self)
    @cython.locals(word=int)
    cdef int word_with_room(self, int bits) except -1
    cdef void add_row(self, Rows facts, int row, Ints packed) noexcept nogil
    cdef void add(self, int fact, Ints packed) noexcept nogil
    cdef void delete_row(self, Rows facts, int row, Ints packed) noexcept nogil
