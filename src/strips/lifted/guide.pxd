cimport cython
from libc.stdint cimport int64_t
from strips.lifted.space cimport Space, drop_pairs
from strips.search.heuristics.ff cimport FF
from strips.search.space.state cimport State
from strips.tables.arrays cimport ints
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

cdef int64_t DEAD_END

@cython.final
cdef class Guide:
    cdef Space space
    cdef State state
    cdef FF ff
    cdef Ints key, images, hints, followed
    cdef int length, near_length
    cdef list whole, columns
    cdef Interner facts
    cdef int[::1] support, in_plan, in_near_plan

    cdef bint evaluate(self) except -1
    @cython.locals(nearest=int)
    cdef int nearest_goal(self) noexcept
    @cython.locals(estimate=int)
    cdef int estimate_after(self, bint near) except -1
    @cython.locals(atoms=Interner, relation=int, columns=list, i=int)
    cdef int find_images(self, int atom) except -1
    cdef int add_image(self, int relation, int start, int stop) except -1
    cdef int follow_space(self) except -1
