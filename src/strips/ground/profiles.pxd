cimport cython
from strips.ground.conditions cimport Quantity
from strips.ground.expansion cimport Expansion
from strips.ground.graph cimport Graph, sort
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int CONDITIONAL

@cython.final
cdef class Profiles:
    cdef Expansion expansion
    cdef Graph graph
    cdef Ints open, numbers, alone
    cdef Interner updates, profiles
    cdef bint prepared

    cdef int update(self, Quantity quantity) except -1
    @cython.locals(updates=int, condition=Rows, entry=int, i=int)
    cdef int close(self, int action, int operator) except -1
    cdef int of_one(self, int action, int update) except -1
    @cython.locals(i=int, literal=int, number=int)
    cdef add_tests(self, int start, int stop)
