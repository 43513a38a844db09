cimport cython
from libc.stdint cimport uint64_t
from strips.limits.budget cimport Budget
from strips.tables.arrays cimport ints
from strips.tables.vectors cimport Ints

cdef int VARIABLE
cdef uint64_t GOLDEN, WORD, HALF_WORD

@cython.final
cdef class Interner(Ints):
    cdef readonly int width, count
    cdef Ints starts
    cdef int mask
    cdef int[::1] slots

    cdef int start(self, int number) noexcept nogil
    cpdef int find(self, Ints key) noexcept nogil
    @cython.locals(code=int, slot=int)
    cpdef int intern(self, Ints key) except -1 nogil
    @cython.locals(slot=int, entry=int)
    cdef int slot_of(self, Ints key, int code) noexcept nogil
    @cython.locals(start=Py_ssize_t, difference=int, i=Py_ssize_t)
    cdef bint matches(self, int number, Ints key) noexcept nogil
    @cython.locals(length=Py_ssize_t, number=int, code=int, slot=int)
    cdef int rehash(self) except -1 nogil

@cython.locals(code=uint64_t, pair=uint64_t, i=Py_ssize_t)
cdef int hash_of(Ints source, Py_ssize_t start, Py_ssize_t stop) noexcept nogil
