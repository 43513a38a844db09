cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Numbers, Task
from strips.search.heuristics.base cimport Heuristic
from strips.search.heuristics.numeric.simplex cimport Simplex
from strips.search.space.state cimport State
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef double ROUNDING, HIGHEST

@cython.locals(numbers=Numbers)
cpdef dict requirements(Task task)
@cython.locals(operator=int)
cpdef list group_costs(Task task)

cdef class Flow(Heuristic):
    cdef Task task
    cdef Simplex simplex
    cdef Ints gauges
    cdef Rows rows
    cdef double[::1] ends, cost, weight, dual, charge
    cdef double bound

    @cython.final
    @cython.locals(numbers=Numbers, group=int, way=int)
    cdef list columns(self, dict row_of)
    @cython.locals(gap=double, total=double, size=double, term=double)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.locals(bound=double)
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil
    @cython.final
    @cython.locals(scale=double, charge=double, size=double, term=double)
    cdef void check_dual(self) noexcept nogil

@cython.locals(whole=int64_t)
cpdef int64_t rounded_up(double bound) noexcept nogil
