cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.space.layout cimport Layout
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int UNTESTED

@cython.final
cdef class Orbits:
    cdef object symmetries
    cdef Layout layout
    cdef Task task
    cdef Budget budget
    cdef Rows moved, movers, twinning
    cdef Ints images, pending, offered, applied
    cdef unsigned char[::1] is_pending, is_applicable, fixes
    cdef int[::1] twins, moving

    cdef index_twins(self, Rows lowered, Ints lowered_to)
    cdef int drop_twins(self, Ints packed, Ints applicable) except -1 nogil
    cdef bint has_twin(self, int operator, Ints packed) noexcept nogil
    cdef int settle_initial(self, Ints packed) except -1
    cdef int settle_successor(self, Ints packed, int operator) except -1 nogil
    cdef int wake(self, int fact) except -1 nogil
    cdef int settle(self, Ints packed) except -1 nogil
    cdef bint holds(self, int fact, Ints packed) noexcept nogil
    cdef int compare(self, int generator, Ints packed) noexcept nogil
    @cython.locals(count=int)
    cdef int apply(self, int generator, Ints packed) except -1 nogil
