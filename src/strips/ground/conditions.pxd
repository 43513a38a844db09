cimport cython

cdef int MOST_ALTERNATIVES, MOST_COPIES

@cython.no_gc
cdef class Condition:
    cdef readonly tuple slots

@cython.final
@cython.no_gc
cdef class Literal(Condition):
    cdef readonly int relation
    cdef readonly bint negated, static

@cython.final
@cython.no_gc
cdef class Quantity:
    cdef readonly object use, expression, target
    cdef readonly tuple names, slots

@cython.final
@cython.no_gc
cdef class Test(Condition):
    cdef readonly Quantity quantity
    cdef readonly bint negated

@cython.final
@cython.no_gc
cdef class Query:
    cdef readonly list literals
    cdef readonly tuple variables, outputs

@cython.final
@cython.no_gc
cdef class Junction(Condition):
    cdef readonly bint conjunctive
    cdef public bint recurs
    cdef readonly list parts, open_parts, guards
    cdef readonly tuple variables, outputs

@cython.locals(part=Condition)
cpdef tuple slots_of(parts)
@cython.locals(junction=Junction)
cpdef list members(bint conjunctive, Condition condition)
cpdef Condition joined(bint conjunctive, list conditions)
@cython.locals(literal=Literal, test=Test, junction=Junction)
cpdef Condition complement(Condition condition)
cpdef Condition quantified(bint existential, tuple variables, Condition body)
@cython.locals(part=Condition, readers=dict)
cdef list least_entangled(tuple variables, list parts)
@cython.locals(literal=Literal, junction=Junction)
cdef list relaxed(Condition condition, bint negate)
cpdef list relaxed_conjunction(list parts, bint negate)
