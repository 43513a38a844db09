cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.algorithms.engine cimport Pruner
from strips.search.space.layout cimport Fields, Layout
from strips.search.space.state cimport State
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints, Longs

cdef int END, LONGEST_SCAN, TRIAL, LEAST_YIELD, BETTER, WORSE

cdef class Dominance(Pruner):
    cdef Budget budget
    cdef Ints ordered, shared, key, first, node, following, preference
    cdef Longs cost
    cdef Interner classes
    cdef readonly int64_t asked, dropped

    @cython.final
    @cython.locals(fields=Fields, variable=int)
    cdef find_ordered(self, Layout layout)
    @cython.locals(entry=int, previous=int, scanned=int)
    cdef bint drops(self, State state, Interner states, int node, int64_t cost) except -1 nogil
    @cython.final
    cdef int class_of(self, State state) except -1 nogil
    @cython.final
    @cython.locals(ways=int, lead=double)
    cdef int compare(self, State state, Interner states, int other, int64_t dearer) noexcept nogil
    @cython.final
    cdef void unlink(self, int group, int previous, int entry) noexcept nogil
