cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.randomness cimport RandomGenerator
from strips.search.algorithms.repair.estimates cimport Estimates
from strips.search.algorithms.repair.moves cimport Moves
from strips.search.algorithms.repair.free_variables cimport FreeVariables
from strips.search.algorithms.repair.stages cimport Stages
from strips.search.algorithms.repair.track cimport Track
from strips.tables.heap cimport Heap
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints, Longs

cdef int NONE, TIE_BITS
cdef int64_t HALF

@cython.final
cdef class Route:
    cdef Estimates estimates
    cdef RandomGenerator random
    cdef Budget budget
    cdef Stages stages
    cdef Moves moves
    cdef FreeVariables scope
    cdef Track track
    cdef Ints key, parent, move, heads, row, next_move, path
    cdef Interner nodes
    cdef Longs weight
    cdef Heap open

    cdef bint prepare(self, int64_t last_work) except -1 nogil
    cdef bint find(self, int64_t last_work) except -1 nogil
    @cython.locals(head=int)
    cdef int file_moves(self) except -1 nogil
    @cython.locals(value=int, most=int)
    cdef int rarest_need(self, int move) noexcept nogil
    @cython.locals(word=int64_t, slot=int)
    cdef bint expand(self, int node) except -1 nogil
    cdef inline int try_move(self, int node, int64_t word, int move, int stage) except -1 nogil
    @cython.locals(tie=int64_t)
    cdef int reach(self, int stage, int64_t word, int64_t weight, int parent, int move) except -1 nogil
    cdef int write_draft(self, int node) except -1 nogil
    cdef int write_kept(self, int kept, int stage) except -1 nogil
