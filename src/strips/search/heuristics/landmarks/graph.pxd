cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.heuristics.relaxation cimport Relaxation
from strips.search.heuristics.landmarks.labels cimport Labels
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

@cython.final
cdef class Landmarks:
    cdef Relaxation graph
    cdef Task task
    cdef Budget budget
    cdef State initial
    cdef Labels labels
    cdef Interner numbers
    cdef Rows achievers, groups, groups_of, conditions
    cdef readonly Rows facts, needs, spoils
    cdef int[::1] tally
    cdef Ints key, first_operators

    @cython.locals(entries=int64_t)
    cdef find(self, bint disjunctive)
    cdef int number_of_fact(self, int fact) except -1
    cdef int number_of_key(self) except -1
    cdef bint list_first_achievers(self, int landmark) except -1
    cdef list_conditions(self, int node)
    cdef list shared(self, Rows facts, Ints rows)
    cdef add_disjunctive_needs(self)
    cdef bint choose_disjunction(self, int predicate) except -1
    cdef int predicate(self, int fact) noexcept
    cdef bint is_landmark(self, int fact) except -1
    cdef int landmark_of(self, int fact) except -2
    cdef add_spoiled_goals(self, int landmark, list needed)
