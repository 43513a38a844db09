cimport cython
from strips.syntax.pddl.tree cimport Tree
from strips.tables.atoms cimport acyclic

cdef object new_tuple

@cython.final
cdef class Names:
    cdef readonly Tree tree
    cdef public dict above, objects, predicates, functions, variables, capitals
    cdef list declared
    cdef public list mentions

    cpdef bint is_name(self, int node, str what) except -1
    cpdef list groups(self, int node, int stop, bint may_be_empty=*)
    cpdef list type_nodes(self, int node)
    cpdef tuple types(self, int node)
    @cython.locals(items=list, node=int)
    cpdef declare_objects(self, int section)
    @cython.locals(items=list, item=int, name=str)
    cpdef tuple parameters(self, int node, int stop, bint distinct)
    cpdef tuple parameter_list(self, int node)
    cpdef dict bind(self, tuple parameters)
    cpdef atom(self, int node, dict declared, str kind)
    @cython.locals(argument=int, sound=bint)
    cpdef applied(self, int node, tuple signature)
    cdef term(self, int node, name, Py_ssize_t position, tuple wanted)
    cpdef bint may_fit(self, tuple own, tuple wanted) except -1

cpdef bint fits(dict above, tuple own, tuple wanted) except -1
cpdef bint overlap(dict above, tuple own, tuple wanted) except -1
