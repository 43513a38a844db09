cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.space.layout cimport Layout
from strips.search.space.state cimport State
from strips.tables.vectors cimport Ints

@cython.locals(stop=int64_t, state=State, before=Ints, rest=Ints, position=int)
cpdef int shorten(Ints plan, Layout layout, Budget budget, int64_t work) except -1
cdef bint works_without(Ints plan, int position, State state, Ints rest) except -1
