cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport lengthened, next_capacity

cdef class Vector:
    cdef readonly Budget budget
    cdef object storage
    cdef public int size
    cdef Py_ssize_t capacity

    cdef attach(self)
    cdef detach(self)
    @cython.final
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    cdef grow(self, Py_ssize_t needed)

cdef class Ints(Vector):
    cdef int[::1] items

    cdef attach(self)
    cdef detach(self)
    @cython.final
    cdef int push(self, int value) except -1 nogil
    @cython.final
    cdef int pop(self) noexcept nogil
    @cython.final
    @cython.locals(offset=Py_ssize_t, i=Py_ssize_t)
    cdef int extend(self, Ints source, Py_ssize_t start, Py_ssize_t stop) except -1 nogil
    @cython.final
    cdef int resize(self, Py_ssize_t size, int fill) except -1 nogil

cdef class Longs(Vector):
    cdef int64_t[::1] items

    cdef attach(self)
    cdef detach(self)
    @cython.final
    cdef int push(self, int64_t value) except -1 nogil
