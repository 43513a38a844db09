cpdef bint compares(formula) except -1
