cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.changes cimport Changes
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags
from strips.tables.vectors cimport Ints

cdef class GoalCount(Heuristic):
    cdef Ints goal
    cdef unsigned char[::1] is_goal

    @cython.locals(unmet=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    cdef int after(self, int estimate, Changes changes) except -1 nogil
