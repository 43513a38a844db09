cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.space.variables cimport Variables
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END
cdef int READ, WRITTEN

@cython.final
cdef class Track:
    cdef Variables variables
    cdef Budget budget
    cdef State state
    cdef Py_ssize_t width
    cdef readonly int64_t cost
    cdef readonly Ints steps, draft
    cdef Ints states, draft_states, postponed
    cdef unsigned char[::1] use

    cdef int go_to(self, int position) except -1 nogil
    @cython.locals(cost=int64_t, same=int)
    cpdef bint adopt(self) except -1 nogil
    cdef bint replay(self, int start) except -1 nogil
    cpdef bint postpone(self, int position, int stop) except -1 nogil
    cdef bint must_wait(self, int operator) noexcept nogil
    cdef bint meets(self, Rows variables, int operator, int use) noexcept nogil
    cdef void mark(self, Rows variables, int operator, int use) noexcept nogil
