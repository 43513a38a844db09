cimport cython
from strips.limits.budget cimport Budget

cdef int ENTRY_WORK, SPAN_WORK

@cython.final
cdef class _Span:
    cdef Py_ssize_t low, high
    cdef list unread, partial
    cdef tuple halves, blocker
    cdef bint closed

@cython.final
cdef class Kernels:
    cdef _Span root
    cdef Budget budget
    cdef object state, read

    @cython.locals(span=_Span)
    cpdef notice(self, changed)
    cpdef highest(self, Py_ssize_t most)
    @cython.locals(higher=_Span, lower=_Span)
    cdef _within(self, _Span span, Py_ssize_t most)
    cdef bint _is_blocked(self, _Span span) except -1
    cdef tuple _split(self, _Span span)
    @cython.locals(above=_Span, higher=_Span, lower=_Span)
    cdef _reopen(self, _Span span)
