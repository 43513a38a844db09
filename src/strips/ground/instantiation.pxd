cimport cython
from strips.ground.conditions cimport Junction, Literal, Quantity
from strips.ground.expansion cimport Expansion
from strips.ground.graph cimport Graph, is_consistent, sort_distinct
from strips.ground.profiles cimport Profiles
from strips.ground.program cimport Program, Schema
from strips.ground.relations cimport Relation
from strips.ground.scope cimport JoinScope
from strips.tables.arrays cimport ints
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int CONDITIONAL, FALSE, NO_PROFILE, TRUE

@cython.final
cdef class Instantiation:
    cdef JoinScope scope
    cdef Graph graph
    cdef Expansion expansion
    cdef Profiles profiles
    cdef Ints changes, conditions, first_link, links
    cdef int instance
    cdef int[::1] needed, made

    @cython.locals(action=int, row=int, schema=Schema, relation=Relation)
    cpdef run(self, Program program)
    @cython.locals(head=int, _=int)
    cdef add_rules(self, Schema axiom)
    cdef add_operator(self, Schema schema, int action)
    @cython.locals(relation=Relation)
    cdef int ground(self, Literal change) except -2
    cdef gather_effect(self, Junction condition, list changes)
    @cython.locals(_=int, expansion=Expansion, seen=set)
    cdef gather_each(self, Junction condition, list updates)
    cdef gather_updates(self, list updates, int condition)
    @cython.locals(table=Interner, stack=Ints, i=int, holds=bint)
    cdef int given_precondition(self, int conjunction) except -2
    cdef gather(self, list changes, int condition)
    cdef link(self, int condition, int literal)
    @cython.locals(i=int, profile=int)
    cdef write_effects(self, int operator)
    @cython.locals(i=int, added=bint, idle=bint)
    cdef int write_changes(self, bint unconditional) except -1
