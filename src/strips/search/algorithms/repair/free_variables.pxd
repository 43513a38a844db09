cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport ints
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, WORD_BITS
cdef int64_t ONE

@cython.final
cdef class FreeVariables:
    cdef Variables variables
    cdef Budget budget
    cdef Ints free, shift, first, fact
    cdef Longs mask
    cdef int[::1] slot_of, code, fixed_bits
    cdef int bits

    cdef void clear(self) noexcept nogil
    cdef void drop_values(self, int kept) noexcept nogil
    cdef int open_slot(self) except -1 nogil
    cdef int admitted(self) noexcept nogil
    cdef int admit(self, int fact) except -1 nogil
    @cython.locals(bits=int)
    cdef int close_slot(self, int variable) except -1 nogil
    cdef int slot_of_fact(self, int fact) noexcept nogil
    cdef int size_of(self, int slot) noexcept nogil
    cdef int value_in(self, int slot, int64_t word) noexcept nogil
    cdef int64_t placed(self, int slot, int64_t code) noexcept nogil
    cdef int64_t read(self, int slot, Ints packed, Py_ssize_t start) noexcept nogil
    @cython.locals(word=int64_t)
    cdef int64_t read_all(self, Ints packed, Py_ssize_t start) noexcept nogil
    cdef void write(self, int slot, int64_t word, Ints packed) noexcept nogil
