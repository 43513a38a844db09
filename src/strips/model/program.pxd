cimport cython

@cython.final
cdef class Instruction:
    cdef int kind
    cdef bint positive
    cdef str predicate
    cdef object test
    cdef tuple slots, branches, fills, known, key

@cython.final
cdef class CompiledQuery:
    cdef bint remembers
    cdef readonly tuple instructions, outputs

@cython.final
cdef class CompiledAxiom:
    cdef str predicate
    cdef Instruction trigger
    cdef CompiledQuery query
    cdef list frame

@cython.final
cdef class CompiledEffect:
    cdef CompiledQuery query
    cdef tuple add, delete, assigners

@cython.final
cdef class CompiledAction:
    cdef readonly object action, fixed_cost
    cdef readonly CompiledQuery precondition
    cdef public object phases
    cdef tuple types, changes, cost_terms
    cdef list frame

@cython.final
cdef class Transition:
    cdef public CompiledAction schema
    cdef public list added, deleted
    cdef public dict values
    cdef public object price, overwritten, length
    cdef public bint negative
    cdef public tuple fault
