cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints, longs
from strips.tables.vectors cimport Ints

cdef int SMALL_NODE, UNSPLIT, NONE

@cython.final
cdef class Successors:
    cdef Task task
    cdef Budget budget
    cdef readonly Ints applicable
    cdef Ints pending, keys, sorting, operators, fact, start, stop, first_child, last_child
    cdef int[::1] tally, root_child
    cdef int64_t[::1] rank

    cdef rank_facts(self)
    cdef plant_root(self)
    cdef int add_node(self, int fact, int start, int stop) except -1 nogil
    cpdef int find(self, State state) except -1 nogil
    cdef int find_some(self, State state, int enough) except -1 nogil
    cdef int visit(self, int node, State state) except -1 nogil
    @cython.locals(passed=int64_t, kept=int)
    cdef int split(self, int node) except -1 nogil
    cdef int distribute(self, int node) except -1 nogil
    cdef int next_precondition(self, int operator, int64_t passed) noexcept nogil
