cimport cython
from strips.limits.budget cimport Budget
from strips.ground.mutexes.pairs cimport Pairs
from strips.ground.task cimport Task
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int NONE, LISTED

@cython.final
cdef class Assignments:
    cdef readonly Task task
    cdef Pairs allowed
    cdef Budget budget
    cdef readonly int count
    cdef readonly list goals
    cdef int[::1] first, blank, marked_by
    cdef unsigned char[::1] fits_goal
    cdef Ints fact_of, variable_of
    cdef Rows assignments_of, gives, needs, changers

    @cython.locals(facts=Rows)
    cdef Rows number_assignments(self, Rows sets)
    cpdef int size(self, int variable) noexcept nogil
    @cython.locals(bits=int)
    cpdef int bits(self, int variable) noexcept nogil
    cdef int allow_blank(self, int variable) noexcept
    @cython.locals(values=Ints)
    cdef allow_blanks_of_initial_state(self)
    @cython.locals(signs=int)
    cpdef bint read(self, Ints facts, Ints values) except -1 nogil
    @cython.locals(values=Ints)
    cpdef bint append_values(self, Ints facts, Ints target) except -1
    cdef bint may_precede(self, int fact, int operator) noexcept
    cdef list_gives(self, int operator)
    @cython.locals(only=int)
    cdef list_needs(self, int operator)
    cdef list_assignments(self, Rows facts, int operator, Rows target)
    @cython.locals(assignment=int)
    cdef int only_value(self, int variable, int operator) noexcept
    @cython.locals(variables=Rows)
    cdef Rows variables_in(self, Rows assignments)
    @cython.locals(assignment=int)
    cdef mark_goals(self)
    @cython.locals(other=int)
    cpdef list causes(self, int variable)
