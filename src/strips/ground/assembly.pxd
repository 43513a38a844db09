cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.graph cimport Graph, sort_distinct
from strips.ground.pruning cimport Pruning
from strips.ground.relations cimport Database, Relation
from strips.ground.task cimport Numbers, Task
from strips.tables.arrays cimport ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs, Vector

cdef int FLUENT, NEVER, NO_PROFILE, RULE

@cython.final
cdef class Assembly:
    cdef Pruning pruning
    cdef Graph graph
    cdef Budget budget
    cdef readonly Task task
    cdef Ints instances, groups
    cdef Longs prices
    cdef int[::1] fact, sole_rule, inlined_in
    cdef int conditions_written
    cdef public bint keeps_idle

    @cython.locals(unit=int)
    cpdef run(self, Database database, Ints goal, bint solvable, list tests)
    @cython.locals(unit=int, operators=int, conditions=int, vector=Vector, rows=Rows)
    cdef reserve(self)
    cdef bint is_relevant(self, int fact) noexcept
    @cython.locals(number=int, relation=Relation, row=int, column=int)
    cdef number_atoms(self, Database database)
    cdef int add_atom(self, int literal) except -1
    @cython.locals(fact=int, test=int)
    cdef int add_test(self, list facts) except -1
    cdef int new_fact(self, int layer) except -1
    @cython.locals(fact=int, i=int, rules=int)
    cdef number_auxiliaries(self)
    @cython.locals(fact=int)
    cdef int add_fact(self, int literal) except -1
    cdef bint write_condition(self, Ints literals, int start, int stop, Ints target) except -1
    @cython.locals(i=int, rule=int, bodies=Rows)
    cdef bint append_facts(self, Ints literals, int start, int stop, Ints target) except -1
    cdef bint write_condition_of(self, int unit, Rows target) except -1
    @cython.locals(i=int, before=int)
    cdef bint write_changes(self, int unit, Rows add, Rows delete) except -1
    cdef int write_rule(self, int unit) except -1
    @cython.locals(effect=int, changes=bint)
    cdef int write_operator(self, int unit) except -1
    cdef int group_of(self, int unit) noexcept
    cdef bint write_effect(self, int unit) except -1
    @cython.locals(add=Rows, delete=Rows, i=int, j=int, adds=int, deletes=int, added=bint, deleted=bint, fact=int)
    cdef int tidy_changes(self) except -1

cdef int open_row(Rows rows) noexcept
cdef int drop_row(Rows rows) noexcept
