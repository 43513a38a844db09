cimport cython

@cython.final
cdef class Need:
    cdef readonly object term, action, guard
    cdef tuple variables
    cdef list types
    cdef readonly bint is_known

    @cython.locals(row=tuple, args=tuple, plain=bint, fitting=list)
    cpdef gap(self, problem, limits)
    cdef list _guarded(self, problem, guard)

cdef list _guards(action, set variables, set changing)
@cython.locals(need=Need, settled=set, given=set)
cpdef list missing_values(problem, limits)
