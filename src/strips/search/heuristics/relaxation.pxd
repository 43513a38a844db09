cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Numbers, Task
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int LONGEST_BODY, NO_OPERATOR

@cython.final
cdef class Relaxation:
    cdef readonly Task task
    cdef Budget budget
    cdef readonly int fact_count, first_raising_node
    cdef readonly Rows body, heads, users, triggered
    cdef readonly Ints operator, trigger_group
    cdef unsigned char[::1] needed

    @cython.locals(nodes=int64_t, facts=int64_t)
    cpdef int64_t size(self)
    cdef mark_needed(self, Ints facts)
    cdef add_operator(self, int operator)
    cdef add_rules(self)
    cdef add_triggers(self, Numbers numbers)
    cdef int end_trigger(self, int group) except -1
    cdef reach_group(self, Ints groups, int index)
    @cython.locals(triggers=Rows)
    cdef add_ways(self, Numbers numbers)
    cdef reach_tests(self, Numbers numbers, int gauge, double ceiling)
    cdef require_row(self, Rows facts, int row)
    cdef reach_row(self, Rows facts, int row)
    cdef int require(self, int fact) except -1
    cdef int new_auxiliary(self) noexcept
    cdef int end_node(self, int operator) except -1
