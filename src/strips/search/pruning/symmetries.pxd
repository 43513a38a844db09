cimport cython
from libc.stdint cimport int64_t, uint64_t
from strips.limits.budget cimport Budget
from strips.ground.mutexes.pairs cimport Pairs
from strips.ground.task cimport Task
from strips.search.pruning.stubborn cimport operator_roles
from strips.search.randomness cimport mix
from strips.tables.arrays cimport flags, ints, words
from strips.tables.interner cimport Interner
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef uint64_t GOLDEN, WORD
cdef int LOW_BITS, DELETERS

@cython.final
cdef class Colouring:
    cdef Task task
    cdef Rows roles
    cdef Budget budget
    cdef uint64_t[::1] hashes, by_role, gathered
    cdef int colour_count

    cdef copy(self, Colouring source)
    cdef single_out(self, int fact)
    cdef refine(self)
    @cython.locals(code=uint64_t, role=int)
    cdef void spread(self) noexcept

@cython.final
cdef class Symmetries:
    cdef readonly Task task
    cdef Pairs allowed
    cdef Budget budget
    cdef readonly list generators
    cdef readonly Rows lowered
    cdef readonly Ints lowered_to
    cdef Rows roles
    cdef Colouring root, left, right
    cdef unsigned char[::1] is_goal
    cdef int[::1] image
    cdef Ints signature, operator_of
    cdef Interner signatures

    @cython.locals(roles=Rows, kept=Rows)
    cdef Rows roles_that_matter(self)
    cdef list cells(self)
    cdef dict guess(self, int fact, int target, int64_t stop)
    cdef dict strays(self, Colouring own, Colouring other)
    @cython.locals(image=int)
    cdef bint verify(self, dict moves) except -1
    @cython.locals(link=Ints)
    cdef bint maps_well(self, int fact) except -1
    cdef list_signatures(self)
    @cython.locals(fact=int)
    cpdef set_image(self, dict moves)
    cdef bint is_moved(self, int operator) noexcept
    cpdef int image_of(self, int operator) except -2
    @cython.locals(role=int, hole=int)
    cdef sign(self, int operator)
