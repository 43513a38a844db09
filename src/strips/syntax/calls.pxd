cimport cython

@cython.locals(text=str, at=Py_ssize_t, start=Py_ssize_t, opened=bint, closed=bint, character=Py_UCS4)
cpdef tuple split_call(given)
