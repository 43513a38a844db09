cimport cython
from strips.execution.differences cimport differing

cdef object new_tuple

@cython.final
cdef class Change:
    cdef public set atoms
    cdef readonly dict shifts

    cpdef add(self, Change later)
    cpdef shift(self, term, amount)

@cython.final
cdef class Scene:
    cdef readonly object problem, budget, world, unedited
    cdef readonly dict values
    cdef Change unread
    cdef dict selections

    cpdef Change change_by(self, edit)
    cpdef Change change_to(self, state)
