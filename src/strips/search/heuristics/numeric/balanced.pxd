cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers
from strips.search.heuristics.numeric.repeated cimport RepeatedPlan
from strips.search.heuristics.numeric.subgoaling cimport repeats_for
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int STRANDED, MOST_ROUNDS, NONE, MOST_COUNTED
cdef int64_t DEAD_END
cdef double PLENTY, SHORTAGE

cdef class BalancedPlan(RepeatedPlan):
    cdef Numbers numbers
    cdef int first_trigger
    cdef unsigned char[::1] is_resource
    cdef Ints resources, lacking
    cdef Rows ways, trigger_of
    cdef double[::1] balance
    cdef int[::1] rounds

    @cython.locals(estimate=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    cdef void open_books(self, State state) noexcept nogil
    @cython.locals(more=int)
    cdef int use(self, int operator, int repeats) except -1 nogil
    @cython.final
    cdef double yield_of(self, int way) noexcept nogil
    @cython.final
    @cython.locals(penalty=int, done=int)
    cdef int settle_books(self, State state) except -1 nogil
    @cython.final
    @cython.locals(repeats=int)
    cdef int refill(self, int way, int gauge, State state) except -1 nogil
    @cython.final
    @cython.locals(best=int, lowest=double, cost=double, weight=int, fact=int, repeats=int)
    cdef int best_way(self, int gauge) noexcept nogil
    @cython.final
    @cython.locals(total=double, unpaid=double)
    cdef double shortage(self, int group, int repeats) noexcept nogil
    @cython.final
    @cython.locals(spare=double, fact=int, node=int, highest=int)
    cdef bint is_out_of_reach(self, int way, int gauge, State state) noexcept nogil
    @cython.final
    cdef double loss_of(self, int group, int gauge) noexcept nogil
    @cython.final
    cdef bint is_stranded(self, int gauge, State state) noexcept nogil
