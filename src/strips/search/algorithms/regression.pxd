cimport cython
from strips.ground.graph cimport sort_distinct
from strips.ground.task cimport Task
from strips.search.algorithms.engine cimport Engine
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef class Regression(Engine):
    cdef Task task
    cdef State initial
    cdef Rows adders, groups_of
    cdef Interner sets
    cdef Ints parent, operator, before
    cdef int[::1] wanted, tried, claimed

    @cython.locals(node=int, start=int, stop=int, unmet=int, fact=int, i=int, j=int)
    cdef int step(self) except -1 nogil
    cdef int regress(self, int node, int operator) except -1 nogil
    @cython.locals(clashes=int, change=int, fact=int, i=int, j=int)
    cdef bint is_consistent(self) noexcept nogil
