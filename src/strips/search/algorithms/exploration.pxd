cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.space.batch cimport Batch
from strips.search.space.cursor cimport Cursor
from strips.search.space.edges cimport Edges
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int BATCH

cdef class Exploration(Engine):
    cdef Cursor cursor
    cdef Batch batch
    cdef Ints sources
    cdef readonly Interner states
    cdef readonly Edges edges

    @cython.locals(i=int, operator=int, target=int)
    cdef int step(self) except -1 nogil
    @cython.final
    @cython.locals(i=int, operator=int, cost=int64_t)
    cdef int expand(self, int node) except -1 nogil
