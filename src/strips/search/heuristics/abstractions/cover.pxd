cimport cython
from strips.limits.budget cimport Budget
from strips.ground.mutexes.pairs cimport Pairs
from strips.ground.task cimport Task
from strips.tables.arrays cimport flags
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

@cython.final
cdef class Cover:
    cdef Task task
    cdef Pairs allowed
    cdef Budget budget
    cdef readonly Rows sets
    cdef Rows adders, deleters
    cdef Ints members
    cdef unsigned char[::1] usable, covered, is_member

    cdef bint is_free(self, int fact) noexcept
    cdef take_groups(self, Rows groups)
    @cython.locals(done=int)
    cdef take_clique(self, int fact)
    cdef join_partners(self, int member, Rows changers, Rows changes)
    cdef bint excludes_members(self, int fact) noexcept
    cdef take_alone(self, int fact)
    cdef join(self, int fact)
    cdef close_set(self)
    cdef commit(self)
    cdef bint is_deleted_blindly(self, int fact) except -1
    cdef bint adds_member(self, int operator) noexcept
