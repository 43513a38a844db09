cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.heuristics.abstractions.projection cimport Costs, Projection
from strips.tables.arrays cimport longs
from strips.tables.vectors cimport Ints

cdef int DEAD
cdef int64_t DEAD_END

@cython.final
cdef class Claim:
    cdef readonly Projection projection
    cdef readonly Ints distance
    cdef Ints need
    cdef readonly int64_t stolen

    cdef assess(self, Costs costs)
    cpdef int at(self, int sample)
    cpdef stake(self, Costs costs)
    cpdef count_stolen(self, Costs costs)

@cython.final
cdef class Partition:
    cdef Budget budget
    cdef readonly dict tables
    cdef readonly int64_t[::1] estimates

    @cython.locals(table=Ints)
    cpdef take(self, Projection projection, Costs costs, int sample=*)
    @cython.locals(projection=Projection, table=Ints)
    cpdef estimate(self, int samples)
    @cython.locals(total=int64_t)
    cpdef int64_t total(self)

@cython.final
cdef class Record:
    cdef int samples
    cdef readonly int64_t[::1] best

    @cython.locals(count=int)
    cpdef int gains(self, Partition partition)
    cpdef admit(self, Partition partition)
    @cython.locals(count=int)
    cpdef int rule_out(self, Projection projection, Ints distance)
