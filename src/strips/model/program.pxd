cimport cython

@cython.final
cdef class Instruction:
    cdef int kind
    cdef bint positive
    cdef str predicate
    cdef object test
    cdef tuple slots, branches, fills, known, key

@cython.final
cdef class Query:
    cdef bint remembers
    cdef readonly tuple instructions, outputs

@cython.final
cdef class Rule:
    cdef str predicate
    cdef Instruction trigger
    cdef Query query
    cdef list frame

@cython.final
cdef class Change:
    cdef Query query
    cdef tuple add, delete, assigners

@cython.final
cdef class Schema:
    cdef readonly object action, fixed_cost
    cdef readonly Query precondition
    cdef public object phases
    cdef tuple types, changes, cost_terms
    cdef list frame

@cython.final
cdef class Transition:
    cdef public Schema schema
    cdef public list added, deleted
    cdef public dict values
    cdef public object price, overwritten, length
    cdef public bint negative
    cdef public tuple fault
