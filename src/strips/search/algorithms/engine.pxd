cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.space.state cimport State
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int RUNNING, FOUND, PROVED, GAVE_UP
cdef int64_t DEAD_END

cdef class Pruner:
    cdef bint drops(self, State state, Interner states, int node, int64_t cost) except -1 nogil

cdef class Engine:
    cdef public Pruner pruner
    cdef readonly Budget budget
    cdef public int outcome
    cdef readonly Ints plan
    cdef readonly int64_t expanded, generated, evaluated, lower_bound
    cdef public int64_t bound
    cdef readonly int64_t plan_cost, last_gain, first_estimate, lowest_estimate
    cdef readonly bint is_complete

    @cython.locals(target=int64_t)
    cpdef advance(self, int64_t work)
    cdef int step(self) except -1 nogil
    @cython.final
    cdef void note(self, int64_t estimate) noexcept nogil
    @cython.final
    cdef int found(self) noexcept nogil
    @cython.final
    cdef int exhausted(self) noexcept nogil
    @cython.final
    cdef int proved(self) noexcept nogil
    @cython.final
    cdef int give_up(self) noexcept nogil
