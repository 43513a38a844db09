cimport cython

from strips.grading.items cimport Draft, Item
from strips.limits.budget cimport Budget

cdef class Drafts:
    cdef Budget budget
    cdef object glossary
    cdef Draft draft
    cdef public tuple answer
    cdef public bint tagged
    cdef int sureness, cues
    cdef bint blank
    cdef list strays

    cpdef finish(self)
    cdef bint _replaces(self, int cues, int kind) except -1
    @cython.locals(kind=int, cues=int)
    cdef _take(self, sentence)
    cdef _note(self, int cues)
    cdef bint _ends_draft(self, sentence) except -1
