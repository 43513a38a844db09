cimport cython
from strips.ground.graph cimport Graph, sort_distinct
from strips.ground.numbering cimport Numbering
from strips.ground.task cimport Task
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs, Vector

cdef int NO_PROFILE, RULE

@cython.final
cdef class Assembly:
    cdef Numbering numbering
    cdef Graph graph
    cdef Task task
    cdef Ints instances, groups
    cdef Longs prices
    cdef int[::1] fact
    cdef unsigned char[::1] kept
    cdef bint keeps_idle

    cpdef run(self)
    @cython.locals(unit=int, operators=int, conditions=int, vector=Vector, rows=Rows)
    cdef reserve(self)
    cdef bint write_condition_of(self, int unit, Rows target) except -1
    @cython.locals(i=int, before=int)
    cdef bint write_changes(self, int unit, Rows add, Rows delete) except -1
    cdef write_rule(self, int unit)
    @cython.locals(effect=int, changes=bint)
    cdef write_operator(self, int unit)
    cdef int group_of(self, int unit) noexcept
    cdef bint write_effect(self, int unit) except -1
    @cython.locals(add=Rows, delete=Rows, i=int, j=int, adds=int, deletes=int, added=bint, deleted=bint, fact=int)
    cdef tidy_changes(self)

cdef int open_row(Rows rows) noexcept
