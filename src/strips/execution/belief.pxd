cimport cython
from strips.execution.scene cimport Delta, Scene

@cython.final
cdef class Attempt:
    cdef readonly object step, before
    cdef readonly bint claimed
    cdef readonly list readings, changes
    cdef readonly set atoms, terms

@cython.final
cdef class Belief:
    cdef readonly object budget, problem, actions
    cdef readonly Scene scene
    cdef object atoms_in_flux, terms_in_flux, exclusion

    @cython.locals(attempt=Attempt)
    cpdef Attempt begin(self, step, bint beside_others)
    cpdef end(self, Attempt attempt, bint claimed)
    cdef Delta _reconsider(self, Attempt attempt, seen)
    cdef set _contradicted(self, Attempt attempt, seen)
