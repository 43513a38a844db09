cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.heuristics.abstractions.projection cimport Projection
from strips.search.heuristics.abstractions.assignments cimport Assignments
from strips.tables.arrays cimport flags, ints
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int MOST_BITS, OUTSIDE, UNSEEN, FORBIDDEN, NEED_MASK, NEED, GIVE_MASK, GIVE

@cython.final
cdef class Projector:
    cdef readonly Assignments variables
    cdef Budget budget
    cdef Ints samples, pattern, operators, signature, state_of, codes, transitions, looping, facts
    cdef int[::1] shift, mask
    cdef unsigned char[::1] is_listed
    cdef Interner signatures
    cdef Rows triggered

    @cython.locals(projection=Projection, sample=int, complete=bint)
    cpdef Projection project(self, tuple pattern, int64_t limit)
    cpdef bint locate(self, Projection projection) except -1
    @cython.locals(sample=int, signs=int)
    cdef bint place_samples(self, Projection projection) except -1
    @cython.locals(variable=int, shift=int)
    cdef list adopt(self, tuple pattern)
    cdef prepare_index(self, int bits)
    @cython.locals(code=int, start=int)
    cdef int code_of(self, int sample) noexcept nogil
    cdef int assignment(self, int code, int variable) noexcept nogil
    @cython.locals(label_of=Rows, triggers=Rows)
    cdef Rows group_operators(self)
    @cython.locals(mask=int, code=int, widest=int)
    cdef int encode(self, Rows assignments, int operator, int part) noexcept nogil
    @cython.locals(state=int)
    cdef bint explore(self, int64_t limit) except -1 nogil
    @cython.locals(count=int, after=int)
    cdef int follow(self, int state, int trigger) except -1 nogil
    cdef int state_for(self, int code) except -3 nogil
    cdef bint is_goal(self, int code) noexcept nogil
