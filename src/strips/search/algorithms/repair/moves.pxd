cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.algorithms.repair.free_variables cimport FreeVariables
from strips.search.algorithms.repair.track cimport Track
from strips.search.space.variables cimport Variables
from strips.search.space.state cimport State
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, MOST_CASES
cdef int64_t STEP, HEAVIEST

@cython.final
cdef class Moves:
    cdef Track track
    cdef FreeVariables scope
    cdef Budget budget
    cdef Variables variables
    cdef Task task
    cdef State state
    cdef Rows needs
    cdef int64_t unit, word
    cdef int position
    cdef Ints operator, undecided, packed
    cdef Longs tested, needed, written, result, weight

    cdef void clear(self) noexcept nogil
    cdef int64_t weight_of(self, int operator) noexcept nogil
    cdef int look_at(self, int position) except -1 nogil
    @cython.locals(tested=int64_t, needed=int64_t, unsettled=int64_t)
    cdef int add(self, int operator, int outcome) except -1 nogil
    @cython.locals(mask=int64_t)
    cdef int64_t slots_of(self, Rows variables, int operator) noexcept nogil
    @cython.locals(mask=int64_t)
    cdef int64_t overwritten_by(self, int operator) noexcept nogil
    @cython.locals(cases=int, case=int, rest=int, values=int64_t, slot=int)
    cdef int add_cases(self, int operator, int outcome, int64_t tested, int64_t needed, int64_t unsettled) except -1 nogil
    @cython.locals(written=int64_t, result=int64_t, is_idle=bint)
    cdef int add_case(self, int operator, int outcome, int64_t tested, int64_t needed) except -1 nogil
    @cython.locals(start=Py_ssize_t, changed=int, difference=int)
    cdef bint differs_from(self, int outcome) noexcept nogil
    cdef int repeat(self, int move) except -1 nogil
    cdef int push(self, int operator, int64_t tested, int64_t needed, int64_t written, int64_t result) except -1 nogil
