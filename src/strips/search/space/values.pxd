cimport cython
from strips.ground.task cimport Numbers, Task
from strips.limits.budget cimport Budget
from strips.search.space.facts cimport Facts
from strips.search.space.layout cimport Fields
from strips.tables.arrays cimport flags
from strips.tables.vectors cimport Ints

cdef double NONE

@cython.final
cdef class Values:
    cdef Fields fields
    cdef Numbers numbers
    cdef Budget budget
    cdef readonly double[::1] value, level
    cdef double[::1] after, wide
    cdef int[::1] first_unmet, halves
    cdef unsigned char[::1] is_stale
    cdef Ints stale, touched
    cdef double surcharge
    cdef bint is_loaded

    @cython.locals(total=double, i=int, slot=int)
    cdef double total(self, int form, bint after) noexcept nogil
    cdef double compound(self, int number, bint after) noexcept nogil
    cdef double watched(self, double value) noexcept nogil
    @cython.locals(variable=int)
    cdef void start(self, Ints packed) noexcept nogil
    @cython.locals(first=bint, word=int, row=int, i=int)
    cdef int load(self, Ints packed, Ints source, Py_ssize_t start, Facts facts) except -1 nogil
    cdef int change(self, int variable, double value) except -1 nogil
    @cython.locals(level=double, test=int)
    cdef void measure(self, int gauge, Facts facts) noexcept nogil
    cdef void apply(self, int group) noexcept nogil
    cdef int successor(self, Task task, int operator, Ints firing, Ints packed) except -1 nogil
    cdef double level_after(self, int group, int gauge) noexcept nogil
    cdef void undo(self) noexcept nogil
    @cython.locals(word=Py_ssize_t, code=int)
    cpdef double read(self, int variable, Ints packed, Py_ssize_t start) noexcept nogil
    @cython.locals(word=int, mask=int, shift=int, code=int)
    cpdef void write(self, int variable, double value, Ints packed) noexcept nogil
