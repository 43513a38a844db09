cimport cython
from strips.model.world cimport World
from strips.tables.atoms cimport acyclic

@cython.final
cdef class Sketch:
    cdef readonly object step
    cdef readonly dict needs, gives
    cdef readonly bint opaque

@cython.final
cdef class Sketcher:
    cdef World world
    cdef bint has_axioms
    cdef dict templates

    cdef Sketch sketch(self, step)

@cython.locals(terms=tuple)
cdef dict filled(list patterns, tuple objects)
@cython.locals(sketch=Sketch, position=Py_ssize_t, earliest=Py_ssize_t, wanted=bint, again=bint, needed=dict, first_change=dict)
cpdef list still_of_use(list sketches, dict goal, World world)
@cython.locals(sketch=Sketch, position=Py_ssize_t, needed=dict)
cpdef dict regressed(list sketches, dict goal)
