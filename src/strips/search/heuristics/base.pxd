from libc.stdint cimport int64_t
from strips.search.space.state cimport State

cdef class Heuristic:
    cdef int64_t evaluate(self, State state) except -1 nogil
