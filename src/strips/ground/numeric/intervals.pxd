from strips.ground.numeric.forms cimport plus

cdef class Intervals:
    cdef object folding, initial, budget
    cdef readonly dict compounds, bounds, moves
    cdef set fired

    cpdef tuple of(self, dict form)
    cpdef tuple verdict(self, test)
    cdef stop(self, target, dict amount, list tests, bint end)
