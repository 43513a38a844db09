cimport cython
from strips.limits.budget cimport Budget
from strips.ground.vocabulary cimport RelationVocabulary
from strips.tables.arrays cimport ints
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int STATIC, PLACES_PER_ROW, MOST_PLACES

@cython.final
@cython.no_gc
cdef class Relation:
    cdef Budget budget
    cdef Interner table
    cdef readonly int arity, count, offset
    cdef int objects, version, measured
    cdef int[::1] rows
    cdef bint has_table, is_dense, is_listed, static
    cdef list spreads

    cdef int find(self, Ints key) noexcept
    cdef bint add(self, Ints key) except -1
    @cython.locals(places=cython.longlong)
    cdef spread_out(self)
    @cython.locals(place=int, i=int)
    cdef int place(self, Ints values, int start) noexcept
    cdef int item(self, int row, int column) noexcept
    cdef clear(self)

@cython.final
@cython.no_gc
cdef class Index:
    cdef Relation relation
    cdef tuple columns
    cdef int version
    cdef Ints newest, older
    cdef bint direct
    cdef Interner keys

    cdef int first(self, Ints key) noexcept
    @cython.locals(row=int, i=int, chain=int)
    cdef catch_up(self, int rows, Ints key)
    cdef forget(self)

@cython.final
cdef class Database:
    cdef readonly object problem
    cdef readonly RelationVocabulary vocabulary
    cdef readonly list objects, relations
    cdef dict numbers

    @cython.locals(key=Ints)
    cpdef add_values(self, Budget budget)
    @cython.locals(number=int)
    cdef int number(self, name) except -1
    cdef Relation encode(self, dict table, atom, Ints key)
    @cython.locals(wanted=Interner, key=Ints)
    cpdef list rows_of(self, Relation relation, list tuples, Budget budget)
    cpdef tuple names(self, Relation relation, int row)

cpdef empty(Interner table)
