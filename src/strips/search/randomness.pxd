cimport cython
from libc.stdint cimport int64_t, uint64_t

cdef int64_t MODULUS

@cython.final
cdef class RandomGenerator:
    cdef int64_t last

    cdef int below(self, int limit) noexcept nogil

cdef uint64_t GOLDEN, WORD

cpdef uint64_t mix(uint64_t code) noexcept nogil
