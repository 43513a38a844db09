cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.model.relation cimport relations_of
from strips.model.world cimport World
from strips.planner.tiny.reading cimport Reader
from strips.planner.tiny.tables cimport Tables
from strips.tables.vectors cimport Ints

cdef int FOUND, PROVED, OPTIMAL_WORK, OTHER_WORK
cdef object SOLVED, UNSOLVABLE, ENGINE

@cython.final
cdef class TinyQueries:
    cdef object problem, grounding
    cdef list atoms
    cdef Budget budget
    cdef Reader reader
    cdef dict goals
    cdef bint unit_cost

    @cython.locals(tables=Tables, costs=dict, work=int64_t, outcome=int, started=double)
    cpdef solve(self, state, goal, values, bint optimal)
    @cython.locals(found=Ints, world=World, started=double, i=int, used=set)
    cdef solution(self, Tables tables, values, dict stats)
    cdef refutation(self, Tables tables, dict stats)
    cdef Tables tables_for(self, goal)
    cdef Tables new_tables(self, goal)

cdef made(kind, dict fields)
