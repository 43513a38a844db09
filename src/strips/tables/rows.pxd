cimport cython
from strips.limits.budget cimport Budget
from strips.tables.vectors cimport Ints

@cython.final
cdef class Rows(Ints):
    cdef readonly Ints starts
    cdef readonly int count

    cdef int end_row(self) except -1 nogil
    cdef int length(self, int row) noexcept nogil
    cdef int append_row_to(self, int row, Ints target) except -1 nogil
    cdef bint contains(self, int row, int value) noexcept nogil
    @cython.locals(result=Rows, i=int, row=int, cursor=int)
    cpdef Rows inverted(self, int columns, Budget budget)
    cpdef list row(self, int row)
