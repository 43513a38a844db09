cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.tables.arrays cimport flags, ints
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int RETRACT, DERIVE, END, UNLISTED

cdef class Facts:
    cdef readonly Task task
    cdef Budget budget
    cdef readonly unsigned char[::1] holds
    cdef readonly Ints true
    cdef bint has_rules
    cdef Rows rules_using
    cdef int[::1] position, missing, support, first_waiting, next_waiting

    cdef prepare_rules(self)
    @cython.final
    cdef void make_true(self, int fact) noexcept nogil
    @cython.final
    cdef void make_false(self, int fact) noexcept nogil
    @cython.final
    cdef void insert(self, int fact) noexcept nogil
    @cython.final
    cdef void remove(self, int fact) noexcept nogil
    @cython.final
    @cython.locals(queue=int)
    cdef void schedule(self, int fact, int phase) noexcept nogil
    @cython.final
    @cython.locals(queue=int, phase=int)
    cdef void derive(self) noexcept nogil
