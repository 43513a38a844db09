cimport cython
from libc.stdint cimport int64_t
from strips.ground.conditions cimport Literal, Query
from strips.ground.ordering cimport Window, best_order
from strips.ground.relations cimport Index, empty
from strips.ground.scope cimport JoinScope
from strips.tables.interner cimport Interner

cdef int EQUALITY
cdef int DRIFT

@cython.final
@cython.no_gc
cdef class Level:
    cdef Window window
    cdef Index index
    cdef Interner seen
    cdef tuple columns, slots, key, live
    cdef list tests
    cdef bint repeats, projects
    cdef int row

@cython.final
@cython.no_gc
cdef class Join:
    cdef JoinScope scope
    cdef Query query
    cdef list windows, sizes, levels
    cdef int depth, last_output

    @cython.locals(stale=bint, i=int, window=Window, size=int64_t, planned=int64_t, level=Level)
    cdef start(self)
    @cython.locals(window=Window)
    cdef start_afresh(self)
    cdef bint advance(self) except -1
    cdef open(self, Level level)
    cdef bint bind_next(self, Level level) except -1
    @cython.locals(i=Py_ssize_t, slot=int)
    cdef bint bind(self, Level level, int row) except -1
    @cython.locals(test=Window)
    cdef bint passes(self, Level level) except -1
    @cython.locals(window=Window)
    cdef plan(self)
    @cython.locals(window=Window)
    cdef arrange(self, list order)
    @cython.locals(level=Level, window=Window, last_use=dict)
    cdef project(self)

@cython.locals(literal=Literal)
cpdef list windows_on(JoinScope scope, Query query)
