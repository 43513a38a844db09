cimport cython
from strips.limits.budget cimport Budget

cdef double TINY, SLACK

@cython.final
cdef class Simplex:
    cdef Budget budget
    cdef readonly int rows, columns
    cdef readonly double[::1] tableau, price, lower, at, value
    cdef readonly int[::1] basic, nonbasic

    @cython.locals(pivots=int, row=int, column=int)
    cpdef int solve(self, int most_pivots) except -1 nogil
    @cython.locals(start=Py_ssize_t, i=Py_ssize_t)
    cdef void move(self, int column, double change) noexcept nogil
    @cython.locals(row=int, worst=double)
    cdef int most_violated(self) noexcept nogil
    @cython.locals(column=int, ratio=double, largest=double, entry=double, own=double)
    cdef int cheapest_repair(self, int row) noexcept nogil
    @cython.locals(start=Py_ssize_t, other=Py_ssize_t, i=Py_ssize_t, bound=double, entry=double, factor=double)
    cdef int pivot(self, int row, int column) except -1 nogil
