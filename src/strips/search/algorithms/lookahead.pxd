cimport cython
from strips.ground.task cimport Task
from strips.search.algorithms.lazy cimport LazySearch
from strips.search.heuristics.base cimport Heuristic
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints

cdef int NONE, MOST_REPEATS

cdef class LookaheadSearch(LazySearch):
    cdef Task task
    cdef Heuristic guide
    cdef Ints remaining
    cdef int[::1] wanted_at
    cdef unsigned char[::1] is_protected
    cdef bint can_look

    cdef int step(self) except -1 nogil
    cdef int open_node(self) except -1 nogil
    cdef int look_ahead(self) except -1 nogil
    @cython.locals(kept=int, shorter=bint)
    cdef bint apply_planned(self) except -1 nogil
    @cython.locals(_=int, level=double)
    cdef int take(self, int operator, int subgoal) except -1 nogil
    cdef bint harmless(self, int operator) noexcept nogil
    cdef bint apply_substitute(self) except -1 nogil
    cdef int earliest_subgoal(self, int operator) noexcept nogil
