cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.conditions cimport Literal
from strips.ground.program cimport Program, Schema
from strips.ground.relations cimport Database, Relation
from strips.ground.scope cimport Scope
from strips.tables.vectors cimport Ints, Longs

cdef int64_t MISSING, TOO_LARGE

@cython.final
cdef class Costs:
    cdef object problem, scale
    cdef Program program
    cdef bint metric
    cdef Longs fixed, values

    cdef load_values(self, Database database, Budget budget)
    cdef object whole(self, cost)
    @cython.locals(total=int64_t, schema=Schema, term=Literal, relation=Relation)
    cdef int64_t of(self, int action, Scope scope) except -2
