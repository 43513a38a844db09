cimport cython
from strips.ground.task cimport Numbers
from strips.search.heuristics.additive cimport Additive
from strips.search.space.state cimport State
from strips.search.space.values cimport Values
from strips.tables.arrays cimport ints
from strips.tables.vectors cimport Ints

cdef int MOST_REPEATS, LINEAR_UP_TO
cdef double UNBOUNDED

cdef class Subgoaling(Additive):
    cdef Numbers numbers
    cdef Ints weights
    cdef int[::1] repeats, harm

    @cython.final
    cdef int raiser(self, int group) noexcept nogil
    cdef int trigger(self, int trigger, int cost, State state) except -1 nogil
    @cython.final
    @cython.locals(gain=double)
    cdef double gain(self, int group, int way, Values values) noexcept nogil
    @cython.final
    @cython.locals(gain=double, weight=int, repeats=int, extra=int, total=int)
    cdef int raise_gauge(self, int group, int way, int cost, Values values) except -1 nogil
    @cython.final
    cdef bint is_gentler(self, int group, int fact) noexcept nogil

@cython.locals(repeats=int)
cpdef int repeats_for(double gap, double gain) noexcept nogil
