cimport cython
from strips.limits.budget cimport Budget
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef str OPEN
cdef Py_ssize_t BATCH, KEYWORD_DEPTH

@cython.final
cdef class Tree:
    cdef readonly object source, complaints
    cdef str text
    cdef readonly Budget budget
    cdef readonly int size
    cdef list distinct
    cdef dict capitals
    cdef Ints spans
    cdef int misplaced, misplaced_depth
    cdef readonly bint balanced

    @cython.locals(at=Py_ssize_t, depth=int, innermost=int, character=Py_UCS4, most_brackets=int)
    cdef bint scan(self, Interner spellings, Ints letters) except -1
    @cython.locals(at=Py_ssize_t, number=int)
    cdef Py_ssize_t add_word(self, Py_ssize_t start, Interner spellings, Ints letters) except -1
    @cython.locals(at=Py_ssize_t, character=Py_UCS4)
    cdef Py_ssize_t word_end(self, Py_ssize_t start) except -1
    cdef str fold_checked(self, str spelling, Py_ssize_t start)
    cdef int add(self, int offset, int end) except -1
    cdef release(self)
    cdef int number(self, int node) noexcept
    cpdef str word(self, int node)
    cpdef note_capitals(self, int node, dict capitals)
    cpdef int end(self, int node) noexcept
    cpdef bint is_list(self, int node) noexcept
    cpdef bint is_empty(self, int node) noexcept
    cpdef str head(self, int node)
    cpdef list siblings(self, int node, int stop)
    cpdef list arguments(self, int node)
    cpdef list operands(self, int node, int stop, str connective)
    @cython.locals(argument=int, stop=int)
    cpdef bint has_arguments(self, int node, int count, str form) except -1
    cpdef place(self, int node, message)

@cython.locals(character=Py_UCS4)
cdef bint is_plain(str word) except -1
