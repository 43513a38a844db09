cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.many.graph cimport PlanGraph
from strips.search.pruning.symmetries cimport Symmetries
from strips.search.space.cursor cimport Cursors

cdef int64_t PATH_WORK, MOVE_WORK

@cython.final
@cython.trashcan(True)
cdef class Path:
    cdef Path before
    cdef int operator, node
    cdef int64_t cost, length
    cdef dict frame
    cdef bytes state
    cdef object multiset
    cdef list choices

    @cython.locals(path=Path)
    cdef list operators(self)

@cython.final
cdef class Part:
    cdef Path first
    cdef set closed
    cdef bint is_solved

@cython.final
cdef class Paths:
    cdef str kind
    cdef Cursors cursors
    cdef bytes initial
    cdef Budget budget
    cdef Symmetries symmetries
    cdef PlanGraph graph
    cdef dict places
    cdef list real, queue
    cdef int64_t pushed, values

    @cython.locals(part=Part, path=Path)
    cdef Path advance(self)
    @cython.locals(frame=dict, path=Path)
    cdef Path extended(self, Path before, int operator, tuple move)
    cdef mark(self, Path path)
    @cython.locals(part=Part, path=Path)
    cdef Part new_part(self, Path first)
    @cython.locals(move=tuple)
    cdef list_choices(self, Path path)
    @cython.locals(move=tuple)
    cdef offer(self, Path path, int taken, Part part)
    @cython.locals(path=Path)
    cdef split(self, Part part, Path plan)
