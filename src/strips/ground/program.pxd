cimport cython
from strips.ground.conditions cimport Condition, Junction, Literal, Quantity, Query, joined, members, quantified, relaxed_conjunction, slots_of
from strips.ground.vocabulary cimport Terms, RelationVocabulary

cdef int AUXILIARY, CONSTANT

@cython.final
@cython.no_gc
cdef class Schema:
    cdef readonly Literal instance
    cdef readonly list conditions, open_conditions, changes, effects, cost_terms, updates, conditional_updates
    cdef readonly object fixed_cost

@cython.final
@cython.no_gc
cdef class Rule:
    cdef readonly Query query
    cdef list gates, heads
    cdef Literal instance
    cdef public bint is_distinct

@cython.final
cdef class Program:
    cdef readonly RelationVocabulary vocabulary
    cdef readonly Terms terms
    cdef readonly list rules, actions, axioms
    cdef bint assigns

    cdef Schema schema(self, name, tuple parameters, Condition condition)
    cdef Schema action(self, action, limits)
    cdef add_effect(self, Schema schema, effect, dict variables)
    cdef Schema axiom(self, axiom, limits)
    cdef Schema bridge(self, name)
    @cython.locals(literal=Literal)
    cdef stratify(self, limits)
    cdef add_rules(self, list conditions, Literal instance, list changes, tuple kept)
    cdef list projected(self, list conditions)
    cdef tuple variables_in(self, conditions)
    cdef bint is_gate(self, Literal literal) except -1

cdef mark_single_use(Condition condition, tuple parameters)
cdef bint is_covered(tuple variables, list conditions) except -1
cdef list literals_in(list conditions)
