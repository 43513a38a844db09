cimport cython
from strips.limits.budget cimport Budget
from strips.ground.graph cimport Graph
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints, Longs

cdef int NO_PROFILE, RULE
cdef int HELPS, HARMS

@cython.final
cdef class Pruning:
    cdef readonly Graph graph
    cdef readonly Budget budget
    cdef unsigned char[::1] initial, possible, wanted, read, kept
    cdef int[::1] unmet
    cdef Ints queue

    cdef assume(self, Ints state)
    cpdef doubt_state(self)
    cpdef assume_test(self, int fact, bint may_hold, bint may_fail)
    cpdef reach(self, set avoided, Longs prices)
    cdef count_conditions(self, set avoided, Longs prices)
    cdef bint is_effect(self, int unit) noexcept
    cdef propagate(self)
    cdef meet(self, int unit)
    @cython.locals(i=int, effect=int)
    cdef fire(self, int unit)
    @cython.locals(unit=int, i=int, refuted=bint)
    cdef bint settle_derived(self) except -1
    cdef settle(self, int unit)
    cpdef dict units_by_profile(self)
    cpdef int unit_without_price(self, Longs prices) noexcept
    cdef bint lacks_price(self, int unit, Longs prices) noexcept
    cpdef int first_impossible(self, Ints literals) noexcept
    cdef bint varies(self, int literal) noexcept
    cpdef want_goal(self, Ints goal, bint everything)
    @cython.locals(i=int, literal=int, opposite=int)
    cpdef list keep_relevant(self)
    cdef want(self, int literal)
    cpdef keep_maker(self, int unit)
    cpdef keep_threat(self, int unit)
    cdef keep(self, int unit, int role)
    cdef forget_unmade(self)
