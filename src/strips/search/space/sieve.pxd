cimport cython
from libc.stdint cimport uint64_t
from strips.ground.mutexes.pairs cimport lowest_bit
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.space.layout cimport Layout
from strips.tables.arrays cimport ints, words
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef uint64_t WORD

cpdef Sieve sieve_for(Layout layout, Budget budget)

@cython.final
cdef class Sieve:
    cdef Layout layout
    cdef Task task
    cdef Budget budget
    cdef int count, columns
    cdef int[::1] word, mask, row
    cdef uint64_t[::1] allowed
    cdef Ints applicable

    @cython.locals(fields=Rows, conditions=Rows)
    cdef fill(self)
    @cython.locals(bit=uint64_t, own=int, field=int, value=int, is_negation=bint)
    cdef int require(self, int operator, int fact) except -1
    cdef inline int row_of(self, int field, int value) noexcept nogil
    @cython.locals(bits=uint64_t, size=int, value=int, field=int, column=int, is_goal=bint)
    cdef bint find(self, Ints packed, Py_ssize_t start) noexcept nogil
    cdef void apply(self, int operator, Ints packed) noexcept nogil
