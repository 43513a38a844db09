cimport cython
from libc.stdint cimport int64_t
from strips.ground.graph cimport sort_distinct
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.heuristics.base cimport Heuristic
from strips.search.space.layout cimport Layout
from strips.search.space.packing cimport Packing
from strips.search.space.sieve cimport Sieve
from strips.search.space.state cimport State
from strips.search.space.successors cimport Successors
from strips.tables.vectors cimport Ints

@cython.final
cdef class Cursor:
    cdef readonly Packing packing
    cdef readonly Budget budget
    cdef Layout layout
    cdef Task task
    cdef Sieve sieve
    cdef State state
    cdef Successors successors
    cdef Heuristic heuristic
    cdef readonly Ints words
    cdef Ints next, applicable
    cdef bytearray buffer
    cdef readonly bytes initial
    cdef object source

    cpdef int go_to(self, packed) except -1
    cdef int read(self, bytes data, Py_ssize_t at) except -1
    @cython.locals(word=Py_ssize_t)
    cdef int move_to(self, Ints states, Py_ssize_t start) except -1 nogil
    cdef int load_state(self) except -1 nogil
    @cython.locals(view=cython.p_char)
    cdef bytes packed(self, Ints words, Py_ssize_t start)
    cdef inline bint holds(self, int fact) noexcept nogil
    cdef inline bint all_hold(self, Ints facts, int start, int stop) noexcept nogil
    cdef bint is_goal(self) noexcept nogil
    cdef int find_applicable(self, bint in_order) except -1 nogil
    @cython.locals(starts=Ints)
    cdef bint applies(self, Py_ssize_t operator) except -1
    cdef int64_t generate(self, int operator) except -1 nogil
    cpdef int check_values(self) except -1

@cython.final
cdef class Cursors:
    cdef readonly Packing packing
    cdef object guide
    cdef readonly list free

    cpdef Cursor take(self)
    cdef Cursor at(self, packed)
    @cython.locals(indices=list)
    cpdef list applicable(self, packed)
    cpdef bytes successor(self, packed, Py_ssize_t index)
    cpdef int64_t cost(self, packed, Py_ssize_t index) except -1
    cdef Cursor taking(self, packed, Py_ssize_t index)
    cpdef bint is_goal(self, packed) except -1
    cpdef int64_t estimate(self, packed) except -1
    cpdef tuple contents(self, packed)
    cpdef bytes made_of(self, list facts, list values)
