cimport cython
from strips.limits.budget cimport Budget
from strips.ground.graph cimport Graph, sort_distinct
from strips.ground.pruning cimport Pruning
from strips.ground.relations cimport Database, Relation
from strips.ground.task cimport Task
from strips.tables.arrays cimport ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int FLUENT, NEVER

@cython.final
cdef class Numbering:
    cdef Pruning pruning
    cdef Graph graph
    cdef Budget budget
    cdef Task task
    cdef int[::1] fact, sole_rule, inlined_in
    cdef int conditions_written

    cpdef run(self, Database database, Ints goal, bint solvable, list tests)
    cdef bint is_relevant(self, int fact) noexcept
    @cython.locals(number=int, relation=Relation, row=int, column=int)
    cdef add_atoms(self, Database database)
    @cython.locals(fact=int, test=int)
    cdef add_test(self, list facts)
    @cython.locals(fact=int, i=int, rules=int)
    cdef add_auxiliaries(self)
    @cython.locals(fact=int, negated=int)
    cdef int add_literal(self, int literal) except -1
    cdef int add_fact(self, int layer, int negated) except -1
    cdef bint write_condition(self, Ints literals, int start, int stop, Ints target) except -1
    @cython.locals(i=int, rule=int, bodies=Rows)
    cdef bint append_facts(self, Ints literals, int start, int stop, Ints target) except -1
