cimport cython
from strips.search.space.changes cimport Changes
from strips.search.algorithms.lazy cimport LazySearch
from strips.search.queues.novelty cimport Novelty
from strips.search.heuristics.landmarks.count cimport LandmarkCount

cdef int BY_LANDMARKS, BY_NOVELTY, MOST_COUNTED, PREFERRED_BY_LANDMARKS, UNLISTED

cdef class LandmarkSearch(LazySearch):
    cdef LandmarkCount landmarks
    cdef Novelty novelty
    cdef Changes changes
    cdef int fewest_ahead
    cdef bint ff_breaks_ties

    cdef int follow(self, int operator) except -1 nogil
    cdef int arrive(self) except -1 nogil
    @cython.locals(priority=int)
    cdef int open_node(self) except -1 nogil
