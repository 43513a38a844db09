cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.model.relation cimport relations_of
from strips.model.world cimport World
from strips.planner.tiny.tables cimport Tables
from strips.tables.vectors cimport Ints

cdef int FOUND, PROVED, OPTIMAL_WORK, OTHER_WORK
cdef object SOLVED, UNSOLVABLE, ENGINE

@cython.final
cdef class TinyQueries:
    cdef object problem, grounding
    cdef list atoms
    cdef Budget budget
    cdef dict numbers, names, terms, goals, own_costs
    cdef bint own_are_exact, is_exact, unit_cost
    cdef Ints true, mentions

    @cython.locals(tables=Tables, costs=dict, work=int64_t, outcome=int, started=double)
    cpdef solve(self, state, goal, values, bint optimal)
    @cython.locals(found=Ints, world=World, started=double, i=int, used=set)
    cdef solution(self, Tables tables, values, dict stats)
    cdef refutation(self, Tables tables, dict stats)
    cdef Tables tables_for(self, goal)
    @cython.locals(tables=Tables)
    cdef Tables new_tables(self, goal)
    @cython.locals(mapping=dict, i=int)
    cdef bint read_state(self, state) except -1
    @cython.locals(atom=int)
    cdef bint mention(self, name, bint truth) except -1
    @cython.locals(mapping=dict, costs=dict, amount=double, whole=int64_t)
    cdef dict read_costs(self, values)

cdef made(kind, dict fields)
