cimport cython
from strips.ground.conditions cimport Literal
from strips.ground.relations cimport Relation
from strips.ground.scope cimport JoinScope

cdef int UNBOUND
cdef double DISCONNECTED

@cython.final
@cython.no_gc
cdef class Window:
    cdef Literal literal
    cdef Relation relation
    cdef int low, high, unbound
    cdef double visited, passed
    cdef bint connected

@cython.locals(window=Window, least=double, effort=double, cost=double)
cpdef list best_order(JoinScope scope, list windows, tuple variables)
@cython.locals(slot=int, rows=double, cost=double, chosen=Window, window=Window)
cdef double greedy_order(JoinScope scope, list windows, tuple variables, list order) except -1
@cython.locals(best=Window, window=Window, least=double, score=double)
cdef Window most_selective(list windows)
@cython.locals(fitting=double, column=int, slot=int, spread=int)
cdef estimate(JoinScope scope, Window window)
@cython.locals(column=int, slot=int, spread=int)
cdef bind(JoinScope scope, Window window)
