cimport cython

@cython.final
cdef class Instances:
    cdef readonly object database, actions
    cdef list relations, offsets

    cpdef action(self, instance)
    cpdef step(self, instance)

@cython.final
cdef class GroundTask:
    cdef public object task, unreachable_goal, exact, monotone, variables
    cdef object _origins, _prices
    cdef Instances _instances
