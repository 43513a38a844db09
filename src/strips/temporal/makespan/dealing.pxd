cimport cython
from libc.stdint cimport int64_t
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints
from strips.temporal.makespan.clock cimport Clock
from strips.temporal.makespan.mending cimport Mender

cdef int NONE, MOST_TRIED, MOST_PURSUED

@cython.locals(achievers=Rows, before=Ints, goal=int, length=int, count=int, best=int, lowest=double, i=int, choice=int, operator=int, energy=double)
cpdef deal(Mender mender, Clock clock, list goals, int64_t work)
cdef bint append(Mender mender, int operator, Ints before, int length) except -1
