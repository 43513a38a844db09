cimport cython
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

@cython.final
cdef class SubgoalCounter:
    cdef Budget budget
    cdef Rows subgoals
    cdef Ints head, links
    cdef unsigned char[::1] is_wanted
    cdef int row, reached

    cdef int start(self, Ints subgoals) except -1 nogil
    @cython.locals(head=int)
    cdef int extend(self, int parent, Ints added) except -1 nogil
    cdef void look_at(self, int node) noexcept nogil
    cdef void mark_row(self, bint wanted) noexcept nogil
