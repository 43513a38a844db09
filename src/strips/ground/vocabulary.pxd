cimport cython
from strips.ground.conditions cimport Condition, Literal, Quantity, Test, joined, quantified

cdef int AUXILIARY, CONSTANT, EQUALITY, FLUENT, STATIC

@cython.final
cdef class RelationVocabulary:
    cdef readonly list names, arities, layers
    cdef readonly dict stored, derived, read, functions
    cdef readonly object changing

    cdef int declare(self, name, int arity, int layer) except -1
    @cython.locals(number=int)
    cdef int relation(self, dict table, atom) except -1

@cython.final
cdef class Terms:
    cdef readonly RelationVocabulary vocabulary
    cdef readonly list slot_types
    cdef readonly dict types, constants

    cpdef tuple bind(self, parameters, dict variables)
    cdef object constant(self, name)
    cdef Literal literal(self, dict table, atom, bint negated, dict variables)
    cpdef tuple slots(self, names, dict variables)
    cpdef Condition condition(self, formula, bint negated, dict variables)
    cdef Condition comparison(self, formula, bint negated, dict variables)
    cpdef Quantity quantity(self, use, expression, dict variables, target=*)
    cpdef list given(self, list terms, dict variables)
