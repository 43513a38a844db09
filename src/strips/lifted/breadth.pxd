from libc.stdint cimport int64_t
from strips.lifted.width cimport LiftedWidth

cdef class LiftedBreadth(LiftedWidth):
    cdef int end_of_layer

    cdef int expand(self) except -1
    cdef int64_t rank(self, int unmet) except -1
