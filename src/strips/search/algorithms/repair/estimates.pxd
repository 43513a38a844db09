cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.algorithms.repair.moves cimport Moves
from strips.search.algorithms.repair.free_variables cimport FreeVariables
from strips.search.algorithms.repair.stages cimport Stages
from strips.tables.vectors cimport Ints, Longs

cdef int ANY
cdef int64_t HOPELESS

@cython.final
cdef class Estimates:
    cdef Stages stages
    cdef Budget budget
    cdef Moves moves
    cdef FreeVariables scope
    cdef Py_ssize_t values
    cdef Longs table, left, used
    cdef Ints edges

    @cython.locals(row=Py_ssize_t, total=int64_t)
    cdef int64_t at(self, int stage, int64_t word) noexcept nogil
    @cython.locals(_=Py_ssize_t)
    cdef bint build(self, int64_t last_work) except -1 nogil
    @cython.locals(last=int, stage=int)
    cdef bint measure(self, int slot, int64_t last_work) except -1 nogil
    cdef void seed(self, int slot, Py_ssize_t row) noexcept nogil
    cdef int source(self, int slot, int move) noexcept nogil
    cdef int target(self, int slot, int move) noexcept nogil
    @cython.locals(row=Py_ssize_t, next_row=Py_ssize_t, passing=int64_t, weight=int64_t)
    cdef void leave(self, int slot, int stage) noexcept nogil
    cdef int list_edges(self, int slot, int stage) except -1 nogil
    @cython.locals(fell=bint, weight=int64_t, edge=int)
    cdef bint relax(self, int slot, Py_ssize_t row) except -1 nogil
    @cython.locals(fell=bint)
    cdef inline bint lower(self, int slot, Py_ssize_t row, int source, int64_t weight) noexcept nogil
    @cython.locals(row=Py_ssize_t, highest=int64_t, before=int64_t, edge=int)
    cdef void claim(self, int slot, int stage) noexcept nogil
    cdef void use(self, int move, int64_t before, int64_t after) noexcept nogil
