cimport cython
from libc.stdint cimport int64_t, uint64_t
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.algorithms.engine cimport Pruner
from strips.search.randomness cimport mix
from strips.search.space.state cimport State
from strips.tables.arrays cimport words
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef uint64_t WORD
cdef int LOW_BITS

@cython.final
cdef class Shapes:
    cdef readonly Ints shape
    cdef readonly Rows named
    cdef readonly int twin_count

    cdef describe(self, Task task, dict twins, Budget budget)

cdef class Lookalikes(Pruner):
    cdef Budget budget
    cdef uint64_t[::1] colour
    cdef Rows named
    cdef Ints shape, key
    cdef Interner seen

    @cython.locals(code=uint64_t, total=uint64_t, fact=int, known=int)
    cdef bint drops(self, State state, Interner states, int node, int64_t cost) except -1 nogil
