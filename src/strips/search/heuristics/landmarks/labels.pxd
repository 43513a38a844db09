cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.heuristics.relaxation cimport Relaxation
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints

cdef int UNREACHED

@cython.final
cdef class Labels:
    cdef Relaxation graph
    cdef Budget budget
    cdef Ints members, gathered, queue
    cdef int[::1] start, stop, missing
    cdef unsigned char[::1] is_counted, is_queued, is_gathered

    cdef start_from(self, State state)
    @cython.locals(stop=int64_t, position=int)
    cdef bint propagate(self, int64_t work) except -1
    cdef int fire(self, int node) except -1
    cdef int gather(self, int node) except -1
    @cython.locals(kept=int)
    cdef int narrow(self, int fact) except -1
    cdef int enqueue(self, int fact) except -1
    cdef bint precedes(self, int earlier, int fact) noexcept
    cdef bint can_be_first(self, int node, int fact) noexcept
