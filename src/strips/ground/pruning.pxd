cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.graph cimport Graph
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints

cdef int RULE
cdef int64_t MISSING, TOO_LARGE
cdef int HELPS, HARMS

@cython.final
cdef class Pruning:
    cdef Graph graph
    cdef Budget budget
    cdef unsigned char[::1] initial, possible, wanted, read, kept
    cdef int[::1] unmet
    cdef Ints queue

    @cython.locals(fact=int, i=int)
    cdef assume(self, Ints state)
    @cython.locals(fact=int)
    cpdef doubt_state(self)
    cpdef reach(self, set avoided)
    @cython.locals(unit=int)
    cdef count_conditions(self, set avoided)
    cdef bint is_effect(self, int unit) noexcept
    @cython.locals(literal=int, unit=int, i=int)
    cdef int propagate(self) except -1
    cdef int meet(self, int unit) except -1
    @cython.locals(i=int, effect=int)
    cdef int fire(self, int unit) except -1
    @cython.locals(unit=int, i=int, refuted=bint)
    cdef bint settle_derived(self) except -1
    @cython.locals(i=int)
    cdef int settle(self, int unit) except -1
    @cython.locals(unit=int)
    cpdef int instance_without_cost(self) noexcept
    @cython.locals(i=int)
    cpdef int first_impossible(self, Ints literals) noexcept
    cdef bint varies(self, int literal) noexcept
    @cython.locals(i=int, literal=int, opposite=int)
    cpdef keep_relevant(self, Ints goal, bint everything)
    cdef int want(self, int literal) except -1
    cdef int keep_maker(self, int unit) except -1
    cdef int keep_threat(self, int unit) except -1
    @cython.locals(i=int)
    cdef int keep(self, int unit, int role) except -1
    @cython.locals(literal=int, i=int)
    cdef int forget_unmade(self) except -1
