cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.randomness cimport RandomGenerator
from strips.tables.vectors cimport Ints, Longs
from strips.temporal.makespan.clock cimport Clock
from strips.temporal.makespan.edits cimport Edits
from strips.temporal.makespan.mending cimport Mender

cdef int NONE, LEAST_PURSUED, DISCOUNT

@cython.final
cdef class Annealing:
    cdef Clock clock
    cdef Budget budget
    cdef RandomGenerator random
    cdef Mender mender
    cdef Edits edits
    cdef readonly Ints steps, best
    cdef Ints critical, draft, draft_states, order
    cdef Longs costs, draft_costs
    cdef readonly double cost
    cdef double energy

    @cython.locals(begun=int64_t, left=double)
    cpdef run(self, int64_t work, double first_heat, double last_heat)
    @cython.locals(position=int, change=double, luck=double)
    cdef int try_move(self, double temperature) except -1 nogil
    cdef int edit(self) except -1 nogil
    @cython.locals(position=int, hole=int)
    cdef int sort(self) except -1 nogil
    @cython.locals(same=int, position=int)
    cdef bint adopt(self) except -1 nogil
    @cython.locals(position=int)
    cdef int take_stock(self) except -1 nogil
