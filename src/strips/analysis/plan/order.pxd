cimport cython

@cython.final
cdef class _History:
    cdef list consumers, destroyers
    cdef Py_ssize_t latest
    cdef bint destroyed

@cython.locals(history=_History, step=Py_ssize_t, producer=Py_ssize_t, earlier=list)
cdef list _predecessors(footprints, budget)
cdef _put_after(set earlier, list others, budget)
@cython.locals(step=object, before=object, implied=object)  # the bits need Python's numbers
cdef list _reduced(list earlier, budget)
