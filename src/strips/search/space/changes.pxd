cimport cython
from strips.limits.budget cimport Budget
from strips.search.space.state cimport State
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

@cython.final
cdef class Changes:
    cdef Budget budget
    cdef Ints added, deleted

    cdef int find(self, int operator, State state) except -1 nogil
    cdef int collect(self, Rows facts, int row, State state, int held, Ints found) except -1 nogil
