cimport cython
from strips.limits.budget cimport Budget
from strips.search.heuristics.landmarks.graph cimport Landmarks
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

@cython.final
cdef class LandmarkCount:
    cdef Landmarks landmarks
    cdef Rows facts
    cdef Budget budget
    cdef int count
    cdef Py_ssize_t width
    cdef Ints met
    cdef unsigned char[::1] holds, ahead, gain, loss

    @cython.locals(holds=int, landmark=int)
    cdef int record(self, int node, int parent, State state) except -1 nogil
    @cython.locals(total=int, landmark=int)
    cdef int evaluate(self, int node) noexcept nogil
    cdef void put_ahead(self, int landmark) noexcept nogil
    @cython.locals(gain=bint, loss=bint)
    cdef int mark_stakes(self) except -1 nogil
    cdef int after(self, int ahead, Ints added, Ints deleted) noexcept nogil
