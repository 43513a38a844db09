cdef extern from "Python.h":
    void PyObject_GC_UnTrack(object value)

cdef object new_tuple

cpdef acyclic(kind, name, tuple names)
