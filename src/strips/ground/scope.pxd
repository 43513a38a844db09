cimport cython
from strips.limits.budget cimport Budget
from strips.ground.conditions cimport Literal
from strips.ground.relations cimport Database, Index, Relation
from strips.ground.vocabulary cimport Terms
from strips.tables.arrays cimport flags, ints
from strips.tables.vectors cimport Ints

cdef int EQUALITY

@cython.final
cdef class JoinScope:
    cdef readonly Database database
    cdef readonly Budget budget
    cdef readonly list relations
    cdef int object_count
    cdef Ints key, slot_types
    cdef dict indexes, type_relations
    cdef int[::1] binding, spreads, type_sizes
    cdef unsigned char[::1] marks, membership
    cdef Relation unit

    @cython.locals(number=int, kind=int)
    cdef classify(self, Terms terms)
    cdef bint fits(self, int slot, int value) noexcept
    cdef Relation type_relation(self, int slot)
    @cython.locals(relation=Relation, value=int)
    cdef fill_equality(self)
    cpdef Index index(self, Relation relation, tuple columns)
    @cython.locals(column=int, row=int, distinct=int)
    cdef measure(self, Relation relation)
    @cython.locals(i=Py_ssize_t, slot=Py_ssize_t)
    cdef load(self, tuple slots)
    @cython.locals(column=int, slot=Py_ssize_t)
    cdef bind(self, tuple slots, Relation relation, int row)
    cdef tuple names(self, tuple slots)
    @cython.locals(relation=Relation)
    cdef int find(self, Literal literal) except -2
    @cython.locals(relation=Relation)
    cdef bint add(self, Literal literal) except -1
