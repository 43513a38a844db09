cimport cython
from strips.ground.conditions cimport Condition, Junction, Literal, Quantity, Test
from strips.ground.graph cimport Graph, is_consistent, sort_distinct
from strips.ground.joins cimport Join, windows_on
from strips.ground.relations cimport Relation
from strips.ground.scope cimport JoinScope
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int FALSE, NO_PROFILE, RULE, TRUE
cdef int FEW_CASES

@cython.final
cdef class Expansion:
    cdef JoinScope scope
    cdef Graph graph
    cdef Ints stack, key, cases, bindings, results
    cdef Interner conjunctions, disjunctions, expanded
    cdef dict quantifiers, quantities
    cdef int first_auxiliary
    cdef bint prepared

    cdef prepare(self)
    cdef bint conjoin_all(self, list conditions) except -1
    @cython.locals(junction=Junction)
    cdef bint conjoin(self, Condition condition) except -1
    @cython.locals(relation=Relation)
    cdef bint conjoin_literal(self, Literal literal) except -1
    @cython.locals(fact=int)
    cdef bint conjoin_test(self, Test test) except -1
    @cython.locals(slot=int)
    cdef write_key(self, Quantity quantity)
    cdef bint conjoin_any(self, list conditions) except -1
    @cython.locals(slot=int)
    cdef bint conjoin_quantifier(self, Junction junction) except -1
    cdef bint expand(self, Junction junction) except -1
    cdef tuple guards_of(self, Junction junction)
    @cython.locals(join=Join, slot=int, count=int)
    cdef int push_bindings(self, Junction junction) except -1
    @cython.locals(i=int, slot=int)
    cdef pop_binding(self, Junction junction)
    cdef int close(self, int start, bint holds) except -2
    cdef bint add_case(self, int conjunction) except -1
    cdef bint conjoin_known(self, int conjunction) except -1
    cdef int append(self, int conjunction, Ints target) except -1
    cdef bint conjoin_cases(self, int first) except -1
    cdef int split(self, list conditions) except -1
    @cython.locals(first=int, last=int, number=int)
    cdef int lone_disjunction(self, int conjunction) noexcept
    cdef bint is_test(self, int number) noexcept
    cdef int add_rule(self, int fact, int conjunction) except -1
    @cython.locals(number=int, i=int, layer=int)
    cpdef define_auxiliaries(self)
