cimport cython
from libc.stdint cimport int64_t
from strips.search.randomness cimport RandomGenerator
from strips.search.algorithms.engine cimport Engine
from strips.search.space.changes cimport Changes
from strips.search.queues.novelty cimport Novelty
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.registry cimport Space
from strips.tables.heap cimport Heap
from strips.tables.vectors cimport Ints, Longs

cdef int64_t COUNT_WEIGHT, DEAD_END, NODE_MASK
cdef int TIE_BITS

cdef class BeamSearch(Engine):
    cdef int width
    cdef Space space
    cdef Heuristic count
    cdef Novelty novelty
    cdef Changes changes
    cdef RandomGenerator random
    cdef Longs cost, weight
    cdef Ints edges, weights
    cdef Heap ranking

    cdef int step(self) except -1 nogil
    cdef int choose(self) except -1 nogil
    cdef int64_t weight_after(self, int node, int operator) noexcept nogil
    cdef int expand(self, int node) except -1 nogil
    @cython.locals(cost=int64_t, promise=int64_t)
    cdef int judge(self, int node, int ahead, int operator) except -1 nogil
