cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.relations cimport Database, Relation
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int FLUENT, STATIC

@cython.final
cdef class Graph:
    cdef readonly int stored_count, atom_count, static_count, operator_count
    cdef readonly Ints layer, owner, instance, profile
    cdef readonly Rows condition, change, readers, makers
    cdef readonly list profiles, updates
    cdef readonly dict tests

    @cython.locals(relation=Relation, layer=int, atoms=int64_t, rows=int64_t)
    cpdef number_facts(self, Database database)
    cdef int end_unit(self, int owner, int instance, int profile) except -1
    cpdef finish(self, Budget budget)
    cpdef Graph copy(self, Budget budget)

@cython.locals(gap=Py_ssize_t, i=Py_ssize_t, hole=Py_ssize_t)
cpdef int sort(Ints values, int start) noexcept nogil
@cython.locals(i=Py_ssize_t, end=Py_ssize_t)
cpdef int sort_distinct(Ints values, int start) noexcept nogil
cpdef bint is_consistent(Ints literals, int start) noexcept nogil
