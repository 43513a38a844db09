cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.randomness cimport RandomGenerator
from strips.search.space.registry cimport Space
from strips.tables.arrays cimport longs
from strips.tables.heap cimport Heap
from strips.tables.vectors cimport Ints

cdef int BY_FF, PREFERRED_BY_FF, BY_LANDMARKS, PREFERRED_BY_LANDMARKS, LISTS, BOOST, UNLISTED, END, TRIED
cdef int64_t NODE_MASK

@cython.final
cdef class Frontier:
    cdef Space space
    cdef Budget budget
    cdef RandomGenerator random
    cdef Ints edges, first_edge
    cdef int64_t[::1] turns
    cdef Heap by_ff, preferred_by_ff, by_landmarks, preferred_by_landmarks, by_novelty
    cdef int operator

    @cython.locals(j=int)
    cdef int write_run(self, Ints operators) except -1 nogil
    @cython.locals(key=int64_t)
    cdef int push(self, int index, int64_t priority, int node, int edge) except -1 nogil
    cdef void boost(self) noexcept nogil
    @cython.locals(empty=int, index=int)
    cdef bint pop(self) except -1 nogil
    cdef bint pop_list(self, int index) except -1 nogil
    @cython.locals(node=int, edge=int)
    cdef bint pop_heap(self, Heap heap) except -1 nogil
    cdef void renew(self, int node) noexcept nogil
    cdef int all_edges(self, int node) except -1 nogil
