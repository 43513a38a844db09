cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.algorithms.routing.itinerary cimport Itinerary
from strips.search.algorithms.routing.vehicles cimport Vehicles
from strips.search.randomness cimport RandomGenerator
from strips.tables.vectors cimport Ints

cdef int NONE, LONGEST_CHAIN
cdef int64_t FAR, DEAD_END

cdef class RoutingSearch(Engine):
    cdef RandomGenerator random
    cdef Itinerary itinerary
    cdef Ints draft, carried, kept
    cdef int64_t slack, stale, patience, kick

    cdef int step(self) except -1 nogil
    @cython.final
    cdef int consider(self, int64_t limit) except -1 nogil
    @cython.final
    @cython.locals(reach=int, start=int, stop=int)
    cdef int near(self, int position) noexcept nogil
    @cython.final
    @cython.locals(done=int, spread=int, i=int)
    cdef int relocate(self, int first, int place) except -1 nogil
    @cython.final
    @cython.locals(product=int, position=int, operator=int)
    cdef int take_out(self, int first, int most, bint is_block) except -1 nogil
