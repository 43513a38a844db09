cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.search.many.graph cimport PlanGraph
from strips.search.pruning.symmetries cimport Symmetries
from strips.search.space.cursor cimport Cursors

cdef int64_t PATH_WORK, MOVE_WORK, VALUES_PER_LOOK

@cython.final
@cython.trashcan(True)
cdef class Path:
    cdef Path before
    cdef int operator, node, taken
    cdef readonly int64_t cost
    cdef int64_t length
    cdef dict frame
    cdef bytes state
    cdef object multiset

    @cython.locals(path=Path)
    cpdef list operators(self)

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
    cdef dict places, frame, stacks
    cdef list real, queue
    cdef int64_t values, afforded

    @cython.locals(part=Part, before=Path, choice=Py_ssize_t, twin=Py_ssize_t, move=tuple, twins=list, stack=list)
    cdef Path advance(self)
    cdef list real_operators(self, int operator, dict frame)
    cdef Path visit(self, Path path, Part part)
    @cython.locals(frame=dict, earlier=dict, moves=dict, generators=tuple, path=Path)
    cdef Path extended(self, Path before, int operator, tuple move)
    cdef mark(self, Path path)
    @cython.locals(part=Part, path=Path)
    cdef Part new_part(self, Path first)
    @cython.locals(moves=list, key=object, stack=list)
    cdef offer(self, Path path, Py_ssize_t choice, Py_ssize_t twin, Part part)
    @cython.locals(path=Path)
    cdef split(self, Part part, Path plan)
