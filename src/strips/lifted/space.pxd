cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.conditions cimport Literal, Query
from strips.ground.graph cimport sort, sort_distinct
from strips.ground.joins cimport Join, windows_on
from strips.ground.program cimport Schema
from strips.ground.relations cimport Relation
from strips.ground.scope cimport JoinScope
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int EQUALITY, FLUENT, HOLDS, WANTED, UNWANTED, NO_NODE

@cython.final
cdef class Space:
    cdef object task
    cdef Budget budget
    cdef list schemas
    cdef JoinScope scope
    cdef Ints key, status, first_stated, current, flips, origins
    cdef Interner atoms, states
    cdef Rows nodes
    cdef set stale
    cdef int unmet, known_count, state, shown

    @cython.locals(number=int, relation=Relation, row=int, column=int)
    cdef number_initial_atoms(self)
    @cython.locals(number=int, goal=int, bit=int, holds=bint)
    cdef add_goal(self, atom, bint truth)
    cdef int number(self, int relation) except -1
    cdef int relation_of(self, int atom) noexcept
    cdef bint holds(self, int atom) noexcept
    @cython.locals(preference=int)
    cdef int loss(self, int atom) noexcept
    cdef bint differs(self, int atom) noexcept
    cdef int flip(self, int atom) noexcept
    cdef int visit(self, int state) except -1
    @cython.locals(schema=Schema, i=int)
    cdef bint enter(self, int node) except -1
    cdef int show_state(self) except -1
    @cython.locals(relation=Relation)
    cdef int refill(self, int number) except -1
    cdef int insert_if_true(self, int atom, Relation relation) except -1
    cdef Join join(self, Query query)
    @cython.locals(change=Literal, count=int, previous=int, unmet=int, atom=int, deleted=int)
    cdef int find_flips(self, list changes) except -1
    @cython.locals(schema=Schema)
    cdef int add_node(self, int action) except -1
    cdef object step(self, int node)
    cpdef list steps_to(self, int node)

@cython.locals(end=int, i=int)
cpdef int drop_pairs(Ints atoms) noexcept
