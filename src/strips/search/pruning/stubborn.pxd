cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.space.state cimport State
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int ADDERS, DELETERS, USERS

@cython.final
cdef class StubbornSets:
    cdef Task task
    cdef Budget budget
    cdef readonly bint active
    cdef readonly int64_t offered, kept
    cdef int64_t work, trial
    cdef Rows players
    cdef Ints called, members
    cdef unsigned char[::1] is_called, is_member
    cdef int outside

    @cython.locals(done=int, kept=int)
    cdef int prune(self, State state, Ints applicable) except -1 nogil
    @cython.locals(work=int64_t)
    cdef int take_stock(self, int offered, int kept) except -1 nogil
    cdef int admit(self, State state, int operator) except -1 nogil
    @cython.locals(best=int, role=int)
    cdef bint call_achievers(self, State state, Ints facts, int start, int stop) except -1 nogil
    cdef int call(self, int role) except -1 nogil

cdef int push_roles(Rows facts, int operator, int role, Ints roles) except -1
cpdef Rows operator_roles(Task task, Budget budget)
