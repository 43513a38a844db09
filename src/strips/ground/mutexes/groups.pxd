cimport cython
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.tables.arrays cimport ints
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int NONE, SEVERAL, CANDIDATE_WORK

@cython.final
cdef class GroupProver:
    cdef Task task
    cdef Budget budget
    cdef Rows facts_of, adders
    cdef Ints positions, members, witnesses, needs, deletes
    cdef int[::1] predicate, key_start, checked_in, paid_for
    cdef int key_length, round, unpaid

    @cython.locals(count=int)
    cdef Rows facts_by_predicate(self)
    cdef list first_candidates(self)
    @cython.locals(i=int, predicate=int)
    cdef bint proves(self, tuple candidate) except -1
    cdef int check_predicate(self, int predicate) except -1 nogil
    cdef int check_operator(self, int operator) except -1 nogil
    @cython.locals(witness=int, balanced=bint)
    cdef int check_adds(self, Rows adds, int row) except -1 nogil
    cdef int witness(self, int fact) noexcept nogil
    cdef bint is_member(self, int fact) noexcept nogil
    cdef bint is_deleted(self, int fact) noexcept nogil
    cdef int key(self, int fact, int index) noexcept nogil
    cdef bint same_key(self, int fact, int other) noexcept nogil
    cdef list extensions(self, tuple candidate)
    @cython.locals(keys=Interner, key=Ints, facts=Ints, group_of=Rows, i=int)
    cdef collect(self, Rows groups)
    cdef int group_number(self, int fact, Ints key, Interner keys) except -1

cpdef Rows every_effect(Task task, Rows plain, Rows conditional, Budget budget)
