cimport cython
from strips.search.space.layout cimport Layout
from strips.search.space.sieve cimport Sieve, sieve_for
from strips.tables.vectors cimport Ints

@cython.final
cdef class Packing:
    cdef readonly Layout layout
    cdef readonly Py_ssize_t size
    cdef int mark
    cdef Ints bounds
    cdef Sieve sieve

    cdef find_bounds(self)
    cdef add_bound(self, int word, int mask, int highest)
    @cython.locals(highest=int, word=int, i=int)
    cdef bint read(self, bytes data, Py_ssize_t at, Ints words) except -1
    @cython.locals(word=int, i=Py_ssize_t)
    cdef int write(self, Ints words, Py_ssize_t start, bytearray data, Py_ssize_t at) except -1
