cimport cython
from libc.stdint cimport int64_t
from strips.tables.heap cimport Heap
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int CHUNK, EMPTY, LOW_BITS, NEAR, NODES_PER_STACK

@cython.final
cdef class OpenList:
    cdef Heap order
    cdef Interner stacks
    cdef Ints key, top, chunks, spare
    cdef int64_t floor
    cdef public int free_stacks

    cpdef bint is_empty(self) noexcept nogil
    cpdef int64_t lowest_f(self) noexcept nogil
    cpdef int push(self, int64_t f, int64_t h, int node) except -1 nogil
    @cython.locals(top=int)
    cpdef int pop(self) except -1 nogil
    cdef int allowance(self) noexcept nogil
    @cython.locals(shift=int)
    cdef int64_t rounded(self, int64_t f) noexcept nogil
    @cython.locals(tops=Ints)
    cdef drop_empty_stacks(self)
    cdef int stack_for(self, int64_t f, int h) except -1 nogil
    cdef int new_chunk(self) except -1 nogil
