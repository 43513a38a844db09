cimport cython
from libc.stdint cimport int64_t
from strips.search.algorithms.engine cimport Engine
from strips.tables.vectors cimport Ints

cdef class Relay(Engine):
    cdef public int64_t bound
    cdef object steps

    cdef int step(self) except -1 nogil
    cpdef run(self, search, Ints operators=*)
