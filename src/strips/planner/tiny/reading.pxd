cimport cython
from libc.stdint cimport int64_t
from strips.tables.vectors cimport Ints

@cython.final
cdef class Reader:
    cdef object problem
    cdef dict numbers, names, terms, own_costs
    cdef bint own_are_exact, is_exact
    cdef Ints true, mentions

    @cython.locals(mapping=dict, i=int)
    cdef bint read_state(self, state) except -1
    @cython.locals(atom=int)
    cdef bint mention(self, name, bint truth) except -1
    @cython.locals(mapping=dict, costs=dict, amount=double, whole=int64_t)
    cdef dict read_costs(self, values)
