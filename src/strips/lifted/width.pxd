cimport cython
from libc.stdint cimport int64_t
from strips.ground.joins cimport Join
from strips.ground.program cimport Schema
from strips.lifted.base cimport LiftedEngine
from strips.search.queues.novelty cimport Novelty
from strips.tables.vectors cimport Ints

cdef int NOT_NOVEL, SUCCESSORS_AT_ONCE
cdef int64_t LAST

cdef class LiftedWidth(LiftedEngine):
    cdef list joins
    cdef Novelty novelty
    cdef Ints gained, lost
    cdef int action

    cdef int proceed(self) except -1
    cdef int expand(self) except -1
    @cython.locals(join=Join)
    cdef int turn_to(self, int action) except -1
    @cython.locals(schema=Schema, _=int)
    cdef int generate(self, Join join) except -1
    @cython.locals(key=int64_t)
    cdef int64_t rank(self, int unmet) except -1
