cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers
from strips.search.queues.alternation cimport Queue
from strips.search.queues.novelty cimport Novelty
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints
from strips.tables.vectors cimport Ints

cdef int BANDS, MOST_COUNTED
cdef double WIDENING

cdef class ValueNoveltyQueue(Queue):
    cdef Numbers numbers
    cdef Novelty novelty
    cdef Ints features, added, deleted
    cdef int[::1] left_at
    cdef int edge

    cdef int leave(self, State state, int operator) except -1 nogil
    @cython.final
    @cython.locals(distance=double, band=int)
    cdef int describe(self, State state) except -1 nogil
    @cython.locals(novelty=int64_t)
    cdef int64_t priority(self, State state) except -1 nogil

@cython.locals(band=int, edge=double)
cdef int band_of(double distance) noexcept nogil
