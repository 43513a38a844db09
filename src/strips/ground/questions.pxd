cimport cython
from strips.limits.budget cimport Budget
from strips.ground.expansion cimport Expansion
from strips.ground.graph cimport Graph
from strips.ground.relations cimport Database, Relation
from strips.ground.scope cimport JoinScope
from strips.ground.vocabulary cimport Terms
from strips.tables.vectors cimport Ints

cdef int EQUALITY, NEVER

@cython.locals(facts=Ints, key=Ints, missing=int)
cpdef Ints facts_of(Database database, Graph graph, state, Budget budget)
@cython.locals(number=int, relation=Relation, row=int)
cpdef Ints initial_facts(Database database, list counts, Budget budget)

@cython.final
cdef class GroundGoal:
    cdef Database database
    cdef readonly object formula
    cdef readonly Ints literals
    cdef readonly list sources, compound
    cdef Ints key

    cpdef add(self, formula)
    cdef add_atom(self, atom, bint negated, source)
    cdef require(self, int literal, source)
    cpdef expand(self, Graph graph, Budget budget)
