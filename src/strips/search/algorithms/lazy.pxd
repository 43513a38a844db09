cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.heuristics.base cimport Heuristic, saturated_sum
from strips.search.queues.alternation cimport Edges, Queue
from strips.search.space.registry cimport Space
from strips.search.space.state cimport State
from strips.tables.vectors cimport Ints

cdef int NONE
cdef int64_t DEAD_END

@cython.final
cdef class Evaluators:
    cdef Heuristic heuristic
    cdef int64_t lowest
    cdef Evaluators rest

    cdef int arrive(self, int node, int parent, State state) except -1 nogil
    cdef int64_t total_lowest(self) noexcept nogil
    cdef bint evaluate(self, State state, Ints preferred, Queue queues) except -1 nogil

cdef class LazySearch(Engine):
    cdef Space space
    cdef Edges edges
    cdef Evaluators evaluators
    cdef Queue queues
    cdef Ints preferred
    cdef int forced

    cdef int step(self) except -1 nogil
    @cython.final
    cdef int follow(self, int operator) except -1 nogil
    @cython.final
    cdef int visit(self) except -1 nogil
    @cython.final
    cdef bint is_corridor(self) except -1 nogil
    cdef int open_node(self) except -1 nogil
