cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.algorithms.repair.moves cimport Moves
from strips.search.algorithms.repair.free_variables cimport FreeVariables
from strips.search.algorithms.repair.track cimport Track
from strips.search.space.variables cimport Variables
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, SIGNATURE_BITS
cdef int64_t EVERYTHING, ONE

@cython.final
cdef class Stages:
    cdef Moves moves
    cdef Budget budget
    cdef Track track
    cdef FreeVariables scope
    cdef Variables variables
    cdef Task task
    cdef Rows reads, writes, achievers, needs
    cdef Ints position, first_inner, stop_inner, first_exit, stop_exit, kept, candidates
    cdef Longs signature
    cdef unsigned char[::1] is_candidate
    cdef int[::1] watched_bits
    cdef int start, stop
    cdef int64_t first_word, tested, needed, weight

    @cython.locals(stale=int64_t, watched=int64_t, position=int)
    cdef bint build(self, int start, int stop, int64_t last_work) except -1 nogil
    cdef int find_candidates(self) except -1 nogil
    cdef int consider_achievers(self, int fact) except -1 nogil
    cdef bint may_be_inner(self, int operator) noexcept nogil
    cdef int nominate(self, int operator) except -1 nogil
    @cython.locals(signature=int64_t)
    cdef int64_t watch(self, Rows variables, int operator) noexcept nogil
    cdef bint mentions_free(self, int operator) noexcept nogil
    @cython.locals(before=Py_ssize_t, difference=int)
    cdef int changes(self, int position, int variable) noexcept nogil
    @cython.locals(signature=int64_t)
    cdef int64_t changes_watched(self, int position) noexcept nogil
    @cython.locals(fewest=int)
    cdef int changed_fact(self, int position) noexcept nogil
    cdef int add_stage(self, int position, int64_t stale) except -1 nogil
    @cython.locals(old=int, stop=int, is_stale=bint)
    cdef int add_inner(self, int position, int64_t stale) except -1 nogil
    cdef int add_exits(self, int position) except -1 nogil
    @cython.locals(overwritten=int64_t, reaches_goal=bint)
    cdef int find_ending(self) except -1 nogil
