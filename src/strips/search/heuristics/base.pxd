cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.space.changes cimport Changes
from strips.search.space.state cimport State
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints, Longs

cdef int64_t CEILING

cdef class Heuristic:
    cdef public Budget budget
    cdef int64_t estimate
    cdef public Ints plan, subgoals, achievers
    cdef object python_evaluate, python_arrive, python_successor

    cdef int arrive(self, int node, int parent, State state) except -1 nogil
    @cython.locals(estimate=int64_t)
    cdef int64_t evaluate(self, State state) except -1 nogil
    @cython.locals(estimate=int64_t)
    cdef int64_t evaluate_successor(self, State state, int operator) except -1 nogil
    cdef int after(self, int estimate, Changes changes) except -1 nogil
    @cython.locals(node=int)
    cdef int evaluate_all(self, State state, Interner states, int parent, Longs estimates) except -1 nogil

cdef class Blind(Heuristic):
    cdef int64_t evaluate(self, State state) except -1 nogil

cpdef int64_t whole(estimate) except -1
cpdef int64_t saturated_sum(int64_t first, int64_t second) noexcept nogil
