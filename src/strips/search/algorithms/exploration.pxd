cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.search.space.edges cimport Edges
from strips.search.space.sieve cimport Sieve, sieve_for
from strips.search.space.state cimport State
from strips.search.space.successors cimport Successors
from strips.tables.interner cimport Interner, hash_of
from strips.tables.vectors cimport Ints, Longs

cdef int BATCH

cdef class Exploration(Engine):
    cdef State state
    cdef Sieve sieve
    cdef Ints batch, moves, key, slots
    cdef Longs costs
    cdef int fetched
    cdef Successors successors
    cdef readonly Interner states
    cdef readonly Edges edges

    @cython.locals(i=int, target=int)
    cdef int step(self) except -1 nogil
    @cython.final
    @cython.locals(operator=int, i=int)
    cdef bint expand(self, int node) except -1 nogil
    @cython.final
    @cython.locals(start=Py_ssize_t, is_goal=bint, i=int)
    cdef bint sift(self, int node, Sieve sieve) except -1 nogil
    @cython.final
    cdef int note(self, int node, int operator, Ints packed, int64_t cost) except -1 nogil
    @cython.final
    @cython.locals(width=Py_ssize_t, total=int, i=int)
    cdef int fetch(self) except -1 nogil
