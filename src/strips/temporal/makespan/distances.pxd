cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers, Task
from strips.limits.budget cimport Budget
from strips.search.space.state cimport State
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport ints, longs
from strips.tables.heap cimport Heap
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Longs

cdef int NONE, MOST_KEPT
cdef int64_t FAR, TYPICAL, HEAVIEST

@cython.final
cdef class Distances:
    cdef Variables variables
    cdef Budget budget
    cdef Task task
    cdef Rows needs, achievers, raisers, leaving
    cdef int64_t[::1] entry
    cdef int64_t scale
    cdef int[::1] code, row, gauge
    cdef Longs table
    cdef Heap open

    @cython.locals(facts=Rows, numbers=Numbers, variable=int, i=int, operator=int, fact=int, source=int)
    cdef index(self)
    cdef int64_t to(self, int fact, State state) except -1 nogil
    @cython.locals(start=int)
    cdef int64_t between(self, int source, int fact) except -1 nogil
    cdef int source(self, int operator, int variable) noexcept nogil
    @cython.locals(weight=int64_t)
    cdef int64_t weight(self, int operator) noexcept nogil
    cdef int explore(self, int variable, int source) except -1 nogil
    cdef int lower(self, int row, int fact, int64_t distance) except -1 nogil
