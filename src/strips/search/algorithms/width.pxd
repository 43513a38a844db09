cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.space.changes cimport Changes
from strips.search.queues.novelty cimport Novelty
from strips.search.algorithms.subgoal_counter cimport SubgoalCounter
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.registry cimport Space
from strips.tables.heap cimport Heap
from strips.tables.vectors cimport Ints

cdef int THE_REST, NODE_MASK, MOST_COUNTED, NOT_NOVEL
cdef int64_t DEAD_END

cdef class WidthSearch(Engine):
    cdef bint greedy
    cdef int salt
    cdef Space space
    cdef Heuristic guide, count
    cdef SubgoalCounter subgoals
    cdef Novelty novelty
    cdef Changes changes
    cdef Heap open
    cdef Ints ahead

    @cython.locals(parent=int, operator=int)
    cdef int step(self) except -1 nogil
    @cython.locals(estimate=int64_t)
    cdef int visit(self, int parent) except -1 nogil
    cdef int expand(self, int node) except -1 nogil
    @cython.locals(ahead=int, reached=int)
    cdef int judge(self, int node, int operator) except -1 nogil
    cdef int queue_the_rest(self) except -1 nogil
    @cython.locals(priority=int64_t)
    cdef int push(self, int novelty, int ahead, int reached, int operator) except -1 nogil
