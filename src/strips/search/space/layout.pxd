cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Numbers, Task
from strips.tables.arrays cimport ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int WORD_BITS, LARGEST_CODE

@cython.final
cdef class Fields:
    cdef Numbers numbers
    cdef int first_word, end_word
    cdef int[::1] word, shift, mask
    cdef double[::1] base
    cdef Rows in_word

    @cython.locals(numbers=Numbers)
    cdef set taking_large_steps(self)
    @cython.locals(numbers=Numbers, used=int, variable=int, bits=int, low=double, high=double)
    cdef place(self, set erratic)

@cython.final
cdef class Layout:
    cdef readonly Task task
    cdef readonly int width, fact_width
    cdef Fields value_fields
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
    @cython.locals(stored=int)
    cdef bint holds(self, int fact, Ints packed) noexcept nogil
    cdef void add_row(self, Rows facts, int row, Ints packed) noexcept nogil
    cdef void add(self, int fact, Ints packed) noexcept nogil
    cdef void delete_row(self, Rows facts, int row, Ints packed) noexcept nogil
