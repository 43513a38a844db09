cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers, Task
from strips.limits.budget cimport Budget
from strips.search.space.state cimport State
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport ints
from strips.tables.heap cimport Heap
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Longs

cdef int NONE, MOST_KEPT
cdef int64_t FAR

@cython.final
cdef class Distances:
    cdef Variables variables
    cdef Budget budget
    cdef Task task
    cdef Rows needs, achievers, raisers
    cdef int64_t typical
    cdef int[::1] code, row, gauge
    cdef Longs table
    cdef Heap open

    @cython.locals(facts=Rows, numbers=Numbers, variable=int, i=int, gauge=int, operator=int)
    cdef index(self)
    cdef int64_t to(self, int fact, State state) except -1 nogil
    cdef int64_t between(self, int source, int fact) except -1 nogil
    @cython.locals(i=int)
    cdef int source(self, int operator, int variable) noexcept nogil
    cdef int64_t weight(self, int operator) noexcept nogil
    @cython.locals(fact=int, variable=int, row=int, anywhere=int64_t, distance=int64_t, i=int, source=int, further=int64_t)
    cdef int explore(self, int goal) except -1 nogil
