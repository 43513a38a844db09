cimport cython

cdef object new_tuple

@cython.final
cdef class Delta:
    cdef public set atoms
    cdef readonly dict shifts

    cpdef add(self, Delta later)
    cpdef shift(self, term, amount)

@cython.final
cdef class Scene:
    cdef readonly object problem, budget, world, unedited
    cdef readonly dict values
    cdef Delta unread
    cdef dict selections

    cpdef Delta change_by(self, edit)
    cpdef Delta change_to(self, state)

@cython.locals(left=dict, right=dict, atoms=list)
cdef list differing(dict old, dict new)
@cython.locals(i=Py_ssize_t, j=Py_ssize_t, gone=bint, found=list)
cdef list unshared(list keys, list others, list marks, list other_marks, dict left, dict right)
