cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.space.layout cimport Layout
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int NONE

@cython.final
cdef class Variables:
    cdef readonly Layout layout
    cdef Task task
    cdef Budget budget
    cdef int count
    cdef int[::1] of, word, mask
    cdef unsigned char[::1] is_wanted, is_ruled
    cdef Rows facts, reads, writes, achievers, users, neighbours

    cdef locate(self)
    cdef Rows rows_of(self, Rows first, Rows second=*)
    cdef int list_row(self, Rows facts, int operator, Ints listed_for, Rows result) except -1
    @cython.locals(users=Rows, listed_for='int[::1]')
    cdef Rows transitions(self, Rows adds)
    @cython.locals(code=int)
    cdef int fact_in(self, int variable, Ints packed, Py_ssize_t start) noexcept nogil
