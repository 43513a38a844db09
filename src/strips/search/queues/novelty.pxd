cimport cython
from libc.stdint cimport int64_t, uint64_t
from strips.limits.budget cimport Budget
from strips.search.queues.alternation cimport Queue
from strips.search.space.changes cimport Changes
from strips.search.space.state cimport State
from strips.tables.arrays cimport words
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int MOST_WORDS, NOT_NOVEL
cdef uint64_t ONE

@cython.final
cdef class Novelty:
    cdef Budget budget
    cdef Py_ssize_t width
    cdef uint64_t[::1] parent, child, beside
    cdef Ints key
    cdef Interner rows

    cdef void look_at(self, Ints facts) noexcept nogil
    cdef int word_of(self, int fact) noexcept nogil
    cdef int judge(self, int partition, Ints added, Ints deleted) except -1 nogil
    @cython.locals(start=Py_ssize_t, fresh=uint64_t)
    cdef int see(self, int fact) except -1 nogil
    cdef make_room(self)

cdef class NoveltyQueue(Queue):
    cdef Novelty novelty
    cdef Changes changes

    cdef int leave(self, State state, int operator) except -1 nogil
    cdef int64_t priority(self, State state) except -1 nogil
