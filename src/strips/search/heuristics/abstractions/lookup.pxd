cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.abstractions.projection cimport Projection
from strips.search.heuristics.abstractions.assignments cimport Assignments
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints, longs
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int DEAD, UNKNOWN_ROW, DEAD_ROW
cdef int64_t DEAD_END

cdef class SaturatedCosts(Heuristic):
    cdef Assignments variables
    cdef int64_t unit, most_units
    cdef bint is_readable
    cdef int sum_count
    cdef Ints seen, touched, row_by_code, place_owner, place_shift
    cdef Interner rows
    cdef Rows columns, places_of
    cdef int[::1] first_code, values, code, flips, row
    cdef int64_t[::1] sums, trial

    @cython.final
    @cython.locals(tables=Ints, first=int, row=int)
    cdef add_projection(self, Projection projection, Ints distance, list partitions, Rows places)
    @cython.final
    cdef int row_for(self, Ints tables, int state, int count) except -1 nogil
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.locals(value=int)
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil
    @cython.final
    @cython.locals(size=int, difference=int)
    cdef void flip(self, int variable, int value) noexcept nogil
    @cython.final
    @cython.locals(work=int64_t, count=Py_ssize_t, column=Py_ssize_t, code=int)
    cdef int64_t settle(self, bint keep) noexcept nogil
    @cython.final
    @cython.locals(start=Py_ssize_t, count=Py_ssize_t, i=Py_ssize_t)
    cdef int exchange(self, int projection, Py_ssize_t old, Py_ssize_t new) noexcept nogil
    @cython.final
    @cython.locals(best=int64_t)
    cdef int64_t verdict(self) noexcept nogil
