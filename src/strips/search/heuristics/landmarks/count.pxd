cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.base cimport Heuristic
from strips.search.heuristics.landmarks.graph cimport Landmarks
from strips.search.space.changes cimport Changes
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef class LandmarkCount(Heuristic):
    cdef Landmarks landmarks
    cdef Rows facts
    cdef int count, node
    cdef bint has_stakes
    cdef Py_ssize_t width
    cdef Ints met
    cdef unsigned char[::1] holds, ahead, gain, loss

    @cython.locals(holds=int, landmark=int)
    cdef int arrive(self, int node, int parent, State state) except -1 nogil
    @cython.locals(total=int, landmark=int)
    cdef int64_t evaluate(self, State state) except -1 nogil
    cdef void put_ahead(self, int landmark) noexcept nogil
    @cython.locals(gain=bint, loss=bint)
    cdef int mark_stakes(self) except -1 nogil
    cdef int after(self, int estimate, Changes changes) except -1 nogil
