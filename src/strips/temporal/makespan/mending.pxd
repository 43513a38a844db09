cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.randomness cimport RandomGenerator
from strips.search.space.state cimport State
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs
from strips.temporal.makespan.distances cimport Distances

cdef int NONE, PASSES, DEEPEST
cdef int64_t FAR

@cython.final
cdef class Mender:
    cdef Distances distances
    cdef RandomGenerator random
    cdef Budget budget
    cdef Variables variables
    cdef Task task
    cdef Rows needs, adds
    cdef State state
    cdef Ints steps, initial
    cdef Longs costs
    cdef unsigned char[::1] pursued
    cdef int[::1] needed
    cdef int trims, allowance, noise, discount

    cdef int take(self, int operator) except -1 nogil
    @cython.locals(first=int, stop=int)
    cdef bint force(self, int operator, int depth) except -1 nogil
    @cython.locals(chosen=int, highest=int, i=int, fact=int, rank=int)
    cdef bint supply(self, Ints facts, int first, int stop, int operator, int depth) except -1 nogil
    @cython.locals(variable=int)
    cdef int urgency(self, int fact, int operator) noexcept nogil
    cdef bint changes(self, int operator, int variable) noexcept nogil
    @cython.locals(operator=int, done=bint)
    cdef bint achieve(self, int fact, int depth) except -1 nogil
    @cython.locals(best=int, lowest=int64_t, i=int, estimate=int64_t)
    cdef int nearest(self, Rows operators, int row, int variable) except -2 nogil
    @cython.locals(total=int64_t, i=int, fact=int, distance=int64_t)
    cdef int64_t estimate(self, int operator, int variable, int64_t bound) except -1 nogil
    @cython.locals(has_purpose=bint, i=int)
    cdef bint is_idle(self, int operator) noexcept nogil
    @cython.locals(i=int, position=int, kept=int)
    cdef int trim(self) except -1 nogil
    @cython.locals(first=int, stop=int, is_needed=bint, is_numeric=bint, i=int, fact=int)
    cdef bint serves(self, int operator) noexcept nogil
