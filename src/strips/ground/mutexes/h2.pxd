cimport cython
from libc.stdint cimport int64_t, uint64_t
from strips.limits.budget cimport Budget
from strips.ground.mutexes.pairs cimport Pairs, lowest_bit
from strips.ground.task cimport Task
from strips.tables.arrays cimport flags, longs
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

@cython.final
cdef class Mutexes:
    cdef readonly Task task
    cdef Budget budget
    cdef readonly Pairs allowed
    cdef Pairs reached
    cdef Rows after, needs, leaves, gives
    cdef unsigned char[::1] alive, risky
    cdef int64_t[::1] changed_at, fired_at
    cdef int64_t clock
    cdef int count
    cdef readonly int passes
    cdef readonly bint unsolvable, finished

    cdef separate(self, Rows groups)
    @cython.locals(stop=int64_t)
    cpdef bint refine(self, int64_t work) except -1
    cpdef bint leads_to_dead_end(self, Task task, int operator, Ints facts) noexcept nogil
    cpdef Ints useful_operators(self)
    cdef start_pass(self)
    @cython.locals(operator=int)
    cdef int sweep(self) except -1 nogil
    cdef bint is_due(self, int operator) noexcept nogil
    @cython.locals(rows=int64_t)
    cdef int fire(self, int operator) except -1 nogil
    cdef int keep_reached_facts(self) except -1 nogil
    @cython.locals(width=Py_ssize_t, row=Py_ssize_t, spare=Py_ssize_t, word=Py_ssize_t, new=uint64_t, other=int, added=int)
    cdef int pair_with_spare(self, int fact) except -1 nogil
    @cython.locals(width=int, word=int, changed=bint)
    cdef end_pass(self)

cdef Rows facts_after(Task task, Budget budget)
cpdef Task with_operators(Task task, Ints kept, Budget budget)
cdef int copy_row(Rows source, int row, Rows target) except -1
