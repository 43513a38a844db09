cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.randomness cimport RandomGenerator
from strips.search.space.variables cimport Variables
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints
from strips.temporal.makespan.distances cimport Distances
from strips.temporal.makespan.mending cimport Mender

cdef int NONE, LONGEST_CHAIN
cdef int64_t FAR

@cython.final
cdef class Edits:
    cdef Mender mender
    cdef Budget budget
    cdef RandomGenerator random
    cdef Distances distances
    cdef Variables variables
    cdef Rows reads, adds
    cdef Py_ssize_t width
    cdef Ints steps, states, left_out, extras, chain
    cdef int first

    cdef int clear(self) except -1 nogil
    cdef int remove(self, int position) except -1 nogil
    cdef int move(self, int position) except -1 nogil
    @cython.locals(operator=int, target=int, variable=int, first=int, count=int, later=int, value=int, earlier=int, earliest=int, span=int, latest=int)
    cdef int reroute(self, int position) except -1 nogil
    @cython.locals(variable=int, noise=int, best=int, lowest=int64_t, achievers=int, i=int, operator=int, before=int, estimate=int64_t)
    cdef int find_chain(self, int source, int target) except -1 nogil
    cdef int insert(self, int operator, int earliest, int latest) except -1 nogil
    cdef void leave_out(self, int position) noexcept nogil
    cdef int free_helpers(self, int operator, int position) noexcept nogil
    cdef int free(self, int variable, int position, int direction) noexcept nogil
    @cython.locals(reach=int, lowest=int)
    cdef int near(self, int position) noexcept nogil
    cdef int before(self, int position) noexcept nogil
    @cython.locals(is_stubborn=bint, position=int, operator=int)
    cdef bint write(self) except -1 nogil
    cdef int take_extras(self, int position) except -1 nogil
    cdef bint is_off_course(self, int operator) noexcept nogil
