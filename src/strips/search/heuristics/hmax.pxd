cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.search.heuristics.base cimport Heuristic
from strips.search.queues.buckets cimport BucketQueue
from strips.search.heuristics.relaxation cimport Relaxation
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints, longs
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END

cdef class MaxHeuristic(Heuristic):
    cdef Task task
    cdef Rows body, heads, users
    cdef Ints operator, unconditional
    cdef BucketQueue queue
    cdef int node_count, free
    cdef int64_t[::1] reach, full_cost, cost
    cdef int[::1] body_size, missing, support

    cdef int64_t evaluate(self, State state) except -1 nogil
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil
    @cython.final
    @cython.locals(work=int64_t)
    cdef int explore(self, State state) except -1 nogil
    @cython.final
    cdef int support_anew(self, int node) except -1 nogil
    @cython.final
    @cython.locals(work=int64_t)
    cdef int propagate(self) except -1 nogil
    @cython.final
    cdef inline int next_fact(self) noexcept nogil
    @cython.final
    @cython.locals(cost=int64_t)
    cdef inline int relax(self, int node, int support) except -1 nogil
    @cython.final
    cdef inline int costliest(self, Ints facts, int start, int stop, int best) noexcept nogil
