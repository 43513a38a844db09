cimport cython
from strips.limits.budget cimport Budget
from strips.search.space.state cimport State
from strips.search.space.successors cimport Successors
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

@cython.final
cdef class Space:
    cdef Budget budget
    cdef readonly State state
    cdef readonly Successors successors
    cdef readonly Interner states
    cdef Ints parent, operator
    cdef readonly int current

    cpdef int go_to(self, int node) except -1 nogil
    cpdef int reach(self, int operator) except -1 nogil
    cdef bint enter(self, int operator) except -1 nogil
    @cython.locals(length=int)
    cdef int path_to(self, int node, Ints plan) except -1 nogil
