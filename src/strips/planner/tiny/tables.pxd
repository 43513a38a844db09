cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.search.algorithms.restarting cimport RestartingSearch
from strips.tables.vectors cimport Ints

@cython.final
cdef class Tables:
    cdef object goal, ground
    cdef Task task
    cdef RestartingSearch search
    cdef Ints fact, facts
    cdef list steps, actions, fixed, terms
    cdef int64_t unit
    cdef bint exact, has_own_costs

    @cython.locals(cost=int64_t, terms=list)
    cdef set_costs(self, dict own, dict given)
    cdef int run(self, Ints true, int64_t work) except -1
    cdef literal(self, int fact)
