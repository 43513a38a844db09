cimport cython
from strips.search.algorithms.engine cimport Engine
from strips.search.space.cursor cimport Cursor
from strips.search.space.edges cimport Edges
from strips.tables.interner cimport Interner, hash_of
from strips.tables.vectors cimport Ints, Longs

cdef int BATCH

cdef class Exploration(Engine):
    cdef Cursor cursor
    cdef Ints batch, moves, slots
    cdef Longs costs
    cdef int fetched
    cdef readonly Interner states
    cdef readonly Edges edges

    @cython.locals(width=Py_ssize_t, i=Py_ssize_t, word=Py_ssize_t, target=int)
    cdef int step(self) except -1 nogil
    @cython.final
    @cython.locals(width=Py_ssize_t, first=Py_ssize_t, i=Py_ssize_t, word=Py_ssize_t, operator=int)
    cdef int expand(self, int node) except -1 nogil
    @cython.final
    @cython.locals(width=Py_ssize_t, total=int, i=int)
    cdef int fetch(self) except -1 nogil
