cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.base cimport Heuristic
from strips.search.heuristics.relaxation cimport Relaxation
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints

cdef int UNREACHED, HIGHEST_COST, END
cdef int64_t DEAD_END

cdef class Additive(Heuristic):
    cdef Relaxation graph
    cdef int[::1] cost, supporter, counter, fired, start_cost, start_counter, ready_at, bucket
    cdef unsigned char[::1] is_goal
    cdef Ints ready, entries
    cdef int ceiling, highest, spared, first_trigger, trigger_count

    @cython.locals(weight=int)
    cdef weigh(self, Ints weights)
    @cython.locals(total=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    @cython.locals(missing=int)
    cdef bint explore(self, State state, Ints goal) except -1 nogil
    @cython.final
    cdef int follow(self, State state) except -1 nogil
    @cython.final
    cdef int toggle(self, int fact, int holds) except -1 nogil
    @cython.final
    cdef int make_ready(self, int node) except -1 nogil
    @cython.final
    cdef void reset(self) noexcept nogil
    @cython.final
    @cython.locals(level=int)
    cdef int settle(self, int missing, State state) except -1 nogil
    cdef int trigger(self, int trigger, int cost, State state) except -1 nogil
    @cython.final
    @cython.locals(step=int, count=Py_ssize_t, counter=int, i=Py_ssize_t, start=Py_ssize_t, stop=Py_ssize_t)
    cdef int reach(self, int fact, int cost) except -1 nogil
    @cython.final
    @cython.locals(cost=int, i=Py_ssize_t)
    cdef inline int fire(self, int node) except -1 nogil
    @cython.final
    cdef int improve(self, int fact, int cost, int node) except -1 nogil
