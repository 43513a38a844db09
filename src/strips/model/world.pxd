cimport cython
from strips.limits.budget cimport Budget
from strips.model.dynamics cimport Dynamics
from strips.model.relation cimport relations_of

cdef int MANY
cdef object new_tuple

@cython.final
cdef class World(Dynamics):
    cpdef bint holds(self, formula, binding=*) except -1
    @cython.locals(decisive=bint)
    cdef bint has_truth(self, formula, bint truth, binding) except -1
    cpdef dict answers(self, query, list frame)
    @cython.locals(position=Py_ssize_t)
    cpdef tuple follow(self, steps, Py_ssize_t start, actions=*)
