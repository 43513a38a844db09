cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers, Task
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.state cimport State
from strips.tables.rows cimport Rows

cdef double FINENESS, FARTHEST

cdef class GoalDistance(Heuristic):
    cdef Task task
    cdef Numbers numbers
    cdef Rows rules
    cdef double[::1] stride

    @cython.locals(total=double, points=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.final
    @cython.locals(total=double, nearest=double)
    cdef double nearest_case(self, int fact, State state) noexcept nogil
    @cython.final
    @cython.locals(gap=double)
    cdef double distance(self, int fact, State state) noexcept nogil
