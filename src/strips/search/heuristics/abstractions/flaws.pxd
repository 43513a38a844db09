cimport cython
from strips.limits.budget cimport Budget
from strips.search.heuristics.abstractions.projection cimport Costs, Projection
from strips.search.heuristics.abstractions.assignments cimport Assignments
from strips.tables.vectors cimport Ints

cdef int DEAD, FARTHEST

@cython.final
cdef class Flaws:
    cdef Assignments variables
    cdef Costs costs
    cdef Budget budget
    cdef Ints samples, values, next_state, next_label

    @cython.locals(assignment=int, variable=int)
    cpdef list find(self, Projection projection, int sample, Costs costs)
    @cython.locals(through=int)
    cdef point_at_goals(self, Projection projection)
    @cython.locals(best=int, fewest=int)
    cdef int fittest_operator(self, Projection projection, int label) except -1
    @cython.locals(count=int)
    cdef int unmet_count(self, int operator) noexcept
    cdef bint is_unmet(self, int assignment) noexcept
    cdef bint is_unmet_goal(self, int variable) noexcept
