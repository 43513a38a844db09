cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.randomness cimport RandomGenerator
from strips.search.algorithms.repair.free_variables cimport FreeVariables
from strips.search.algorithms.repair.track cimport Track
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int NONE, NARROW, WIDE, FAR, FEW_VALUES, MOST_VALUES, DEEPEST_SUPPORT, MOST_VARIABLES, MOST_DRAWN, SELDOM

@cython.final
cdef class Choice:
    cdef Track track
    cdef FreeVariables scope
    cdef RandomGenerator random
    cdef Budget budget
    cdef Variables variables
    cdef Task task
    cdef Rows reads, writes, neighbours, needs
    cdef int start, stop, centre
    cdef Ints chosen, is_taken, named
    cdef unsigned char[::1] breadth
    cdef int[::1] changes

    @cython.locals(edges=int)
    cdef int choose(self, int start, int stop, int centre, int size) except -1 nogil
    cdef int count_changes(self, int sign) except -1 nogil
    @cython.locals(position=int)
    cdef int next_step(self) except -2 nogil
    @cython.locals(changes=int, distance=int)
    cdef int remoteness(self, int position) noexcept nogil
    cdef int fewest_changes(self, Rows variables, int operator) noexcept nogil
    cdef int take_in(self, int operator) except -1 nogil
    cdef int free(self, int variable, int breadth) except -1 nogil
    @cython.locals(score=int)
    cdef int rarest_add(self, int operator) noexcept nogil
    @cython.locals(is_earlier=bint)
    cdef int take_in_achiever(self, int fact, int depth) except -1 nogil
    @cython.locals(lacks=int, _=int)
    cdef int draw_achiever(self, int fact) noexcept nogil
    cdef bint is_lacking(self, int fact) noexcept nogil
    @cython.locals(position=int, is_wide=bint)
    cdef int give_values(self, int variable, int edges) except -1 nogil
    cdef bint fits(self, int count, int typical, int edges) noexcept nogil
    cdef int add_neighbours(self, int value, int edges) except -1 nogil
