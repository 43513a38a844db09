cimport cython
from strips.ground.conditions cimport Literal
from strips.ground.joins cimport Join, windows_on
from strips.ground.ordering cimport Window
from strips.ground.program cimport Rule
from strips.ground.relations cimport Relation
from strips.ground.scope cimport JoinScope

cdef int FEW_ROWS, SHARED

@cython.final
@cython.no_gc
cdef class RuleRun:
    cdef Rule rule
    cdef int gates_passed
    cdef bint queued, started
    cdef list windows
    cdef dict joins

@cython.final
@cython.no_gc
cdef class Saturation:
    cdef JoinScope scope
    cdef object queue
    cdef list readers, waiting

    @cython.locals(runner=RuleRun)
    cpdef run(self)
    @cython.locals(gate=Literal)
    cdef bint pass_gates(self, RuleRun runner) except -1
    @cython.locals(literal=Literal, relation=Relation)
    cdef start(self, RuleRun runner)
    cdef Join join_for(self, RuleRun runner, int literal)
    @cython.locals(i=int, window=Window)
    cdef resume(self, RuleRun runner)
    @cython.locals(grown=int, fired=bint, i=int, head=Literal)
    cdef fire(self, Rule rule, Join join)
    @cython.locals(waiting=dict)
    cdef bint add(self, Literal head) except -1
    cdef tuple objects_of(self, Literal literal)
    @cython.locals(runner=RuleRun)
    cdef wake(self, list runners)
