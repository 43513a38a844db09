cimport cython
from strips.syntax.pddl.names cimport Names
from strips.syntax.pddl.tree cimport Tree

cpdef read_condition(Names names, int node, int depth)
cdef read_atom(Names names, int node)
cpdef read_stored_atom(Names names, int node, frozenset derived)

@cython.final
cdef class Effects:
    cdef Names names
    cdef Tree tree
    cdef frozenset derived
    cdef readonly list effects, costs

    @cython.locals(part=int)
    cpdef read(self, int node, tuple conditions, tuple parameters, int depth)
    cdef bint has_list(self, int node) noexcept
    cdef read_literal(self, int node, list atoms)
    cdef read_nested(self, int node, tuple conditions, tuple parameters, int depth)
    cdef read_assignment(self, int node, int depth, list assignments)
