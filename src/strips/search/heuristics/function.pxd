cimport cython
from libc.stdint cimport int64_t
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.cursor cimport Cursor
from strips.search.space.state cimport State
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Longs

cdef int64_t CALL_WORK, DEAD_END, ZERO
cdef double INFINITY, HIGHEST

cdef class Function(Heuristic):
    cdef object function, check
    cdef Cursor cursor
    cdef bint batched
    cdef public int safe_for, admissible_for
    cdef double scale
    cdef double[::1] real
    cdef int64_t[::1] bits

    cdef int evaluate_all(self, State state, Interner states, int parent, Longs estimates) except -1 nogil
    @cython.final
    @cython.locals(node=Py_ssize_t, packed=list)
    cdef ask(self, Interner states, Longs estimates)
    @cython.final
    cdef call(self, argument)
    @cython.final
    @cython.locals(value=double)
    cdef int64_t whole(self, answer) except -1
