cimport cython
from libc.stdint cimport int64_t
from strips.ground.mutexes.pairs cimport lowest_bit
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.space.layout cimport Layout
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs

cdef int COLUMN
cdef int64_t EVERY

@cython.locals(sieve=Sieve, field=int)
cpdef Sieve sieve_for(Layout layout, Budget budget)

@cython.final
cdef class Sieve:
    cdef Layout layout
    cdef Task task
    cdef Rows tests, doubtful
    cdef Ints effects
    cdef Longs allowed, members

    cdef add_column(self, int first, int count)
    @cython.locals(one=int64_t, shift=int, window=int, value=int, place=int, is_negation=bint)
    cdef require(self, int bit, int fact, dict places)
    @cython.locals(layout=Layout, fact=int, at=int)
    cdef add_effects(self, int operator)
    @cython.locals(width=Py_ssize_t, word=Py_ssize_t, at=Py_ssize_t)
    cdef void apply(self, int operator, Ints packed, Ints result) noexcept nogil
    @cython.locals(bits=int64_t, size=int, value=Py_ssize_t, column=int, i=Py_ssize_t)
    cdef int find(self, Ints packed, Ints applicable) noexcept nogil
