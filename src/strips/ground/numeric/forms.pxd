cimport cython

cpdef ground(term, dict binding)
cpdef dict plus(dict left, dict right, factor)
cpdef dict times(dict form, factor)
cpdef dict without_zeros(dict form)
