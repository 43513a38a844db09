cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport flags, ints
from strips.tables.heap cimport Heap
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs

cdef int NONE
cdef int64_t FAR

@cython.final
cdef class Vehicles:
    cdef Variables variables
    cdef Budget budget
    cdef Task task
    cdef readonly unsigned char[::1] is_place, is_move
    cdef Rows users
    cdef int[::1] row
    cdef Longs distances
    cdef Ints arrivals
    cdef Heap open

    @cython.locals(is_vehicle=Ints, operator=int, fact=int)
    cdef find(self)
    cdef bint only_moves(self, int operator) noexcept nogil
    cdef bint needs_two_places(self, int operator) noexcept nogil
    cdef int start_of(self, int move) noexcept nogil
    cdef int end_of(self, int move) noexcept nogil
    cdef int entry(self, int origin, int place) noexcept nogil
    cdef int64_t distance(self, int origin, int place) except -1 nogil
    cdef int explore(self, int origin) except -1 nogil
    cdef int reach(self, int origin, int place, int64_t distance, int move) except -1 nogil
    @cython.locals(first=int, i=int)
    cdef int write_path(self, int origin, int place, Ints plan) except -1 nogil
