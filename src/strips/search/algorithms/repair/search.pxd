cimport cython
from libc.stdint cimport int64_t
from strips.search.randomness cimport RandomGenerator
from strips.search.algorithms.engine cimport Engine
from strips.search.algorithms.repair.choice cimport Choice
from strips.search.algorithms.repair.route cimport Route
from strips.search.algorithms.repair.stages cimport Stages
from strips.search.algorithms.repair.track cimport Track
from strips.tables.arrays cimport ints, longs

cdef int SHORTEST_WINDOW, SCALES, EIGHTHS, FIRST_SIZE, LARGEST_SIZE, PATIENCE

cdef class RepairSearch(Engine):
    cdef int64_t allowance
    cdef RandomGenerator random
    cdef Track track
    cdef Choice choice
    cdef Stages stages
    cdef Route route
    cdef int[::1] size
    cdef int64_t[::1] spent

    cdef int step(self) except -1 nogil
    @cython.locals(best=int, scale=int)
    cdef int next_scale(self) noexcept nogil
    @cython.locals(start=int, stop=int, last_work=int64_t)
    cdef bint repair(self, int span, int size) except -1 nogil
