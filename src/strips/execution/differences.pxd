cimport cython

@cython.locals(left=dict, right=dict, atoms=list)
cpdef list differing(dict old, dict new)
@cython.locals(i=Py_ssize_t, j=Py_ssize_t, gone=bint, found=list)
cdef list unshared(list keys, list others, list marks, list other_marks, dict left, dict right)
