cimport cython
from libc.stdint cimport int64_t
from strips.tables.interner cimport Interner, hash_of
from strips.tables.vectors cimport Ints, Longs

cdef int CACHED

@cython.final
cdef class Batch:
    cdef int width, count
    cdef int64_t fetched
    cdef Ints words, operators, places
    cdef Longs costs

    @cython.locals(start=Py_ssize_t, word=Py_ssize_t)
    cdef int add(self, Ints packed, int operator, int64_t cost) except -1 nogil
    @cython.locals(count=int, i=Py_ssize_t, entry=int, is_alike=int)
    cdef int fetch(self, Interner states) noexcept nogil
    @cython.locals(start=Py_ssize_t, word=Py_ssize_t)
    cdef int take(self, int number, Ints packed) noexcept nogil
