cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.algorithms.routing.vehicles cimport Vehicles
from strips.search.randomness cimport RandomGenerator
from strips.search.space.layout cimport Layout
from strips.search.space.variables cimport Variables
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, MOST_DROPPED
cdef int64_t FAR

@cython.final
cdef class Itinerary:
    cdef Vehicles vehicles
    cdef RandomGenerator random
    cdef Budget budget
    cdef Variables variables
    cdef Layout layout
    cdef Task task
    cdef Rows achievers, needs, goal
    cdef Py_ssize_t width
    cdef Ints errands, draft, states, packed
    cdef Longs costs
    cdef int64_t cost
    cdef int first_change

    @cython.locals(start=int, shift=int, stop=int, dropped=int, position=int, operator=int, cost=int64_t, travel=int64_t)
    cdef int64_t price(self, int64_t limit) except -1 nogil
    @cython.locals(position=int)
    cdef int adopt(self, int64_t cost) except -1 nogil
    @cython.locals(position=int)
    cdef int write_plan(self, Ints plan) except -1 nogil
    cdef int write_travel(self, Rows facts, int row, Ints plan) except -1 nogil
    cdef int64_t go_to(self, int position) noexcept nogil
    cdef bint is_at(self, int position) noexcept nogil
    cdef bint holds(self, int fact) noexcept nogil
    cdef int whereabouts(self, int place) noexcept nogil
    @cython.locals(total=int64_t)
    cdef int64_t travel(self, Rows facts, int row) except -1 nogil
    cdef int64_t do(self, int operator) noexcept nogil
    @cython.locals(best=int)
    cdef int rarest(self, Rows facts, int operator) noexcept nogil
    cdef int stand_in(self, int operator) except -2 nogil
    @cython.locals(best=int, lowest=int64_t, cost=int64_t)
    cdef int cheapest_with(self, int product, Rows operators, int row) except -2 nogil
    @cython.locals(uses=int, makes=int)
    cdef int rival(self, int operator) except -2 nogil
    @cython.locals(count=int, offset=int, i=int)
    cdef int any_but(self, int operator, Rows operators, int row) except -2 nogil
