cimport cython

@cython.final
cdef class StripsSteps:
    cdef readonly object world
    cdef dict schemas, atoms

    cpdef list needs(self, list literals, binding)
    cdef list bound(self, list atoms, binding)
