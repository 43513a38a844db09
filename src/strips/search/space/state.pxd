cimport cython
from libc.stdint cimport int64_t
from strips.search.space.facts cimport Facts
from strips.search.space.layout cimport Layout
from strips.search.space.values cimport Values
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef double HIGHEST_SURCHARGE

@cython.final
cdef class State(Facts):
    cdef readonly Layout layout
    cdef readonly Ints packed, next, firing
    cdef readonly Values values
    cdef readonly bint has_values

    @cython.locals(word=Py_ssize_t)
    cpdef int load(self, Ints source, Py_ssize_t start) except -1 nogil
    @cython.locals(different=int)
    cdef void change_word(self, int word, int new) noexcept nogil
    @cython.locals(word=Py_ssize_t)
    cpdef int successor(self, int operator) except -1 nogil
    @cython.locals(surcharge=int64_t)
    cpdef int64_t step_cost(self, int operator) noexcept nogil
    cpdef int apply(self, int operator) except -1 nogil
    cdef bint satisfies(self, Rows conditions, int row) noexcept nogil
    cpdef bint is_goal(self) noexcept nogil
