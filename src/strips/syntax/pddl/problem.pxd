cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.syntax.numbers cimport read_number
from strips.syntax.pddl.formulas cimport read_condition, read_stored_atom
from strips.syntax.pddl.names cimport Names
from strips.syntax.pddl.outline cimport read_outline
from strips.syntax.pddl.tree cimport Tree
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints

@cython.final
cdef class Declarations:
    cdef readonly dict above, predicates, functions
    cdef readonly frozenset derived
    cdef readonly bint priced

@cython.locals(sections=dict, declarations=Declarations, names=Names, state=InitialState)
cpdef read_problem(Tree tree, domain)
cdef check_domain_name(Names names, int section, expected)
cdef bint is_single(Tree tree, list sections) except -1
cdef read_goal(Names names, list sections)
@cython.locals(direction=int)
cdef read_metric(Names names, list sections)

@cython.final
cdef class InitialState:
    cdef Names names
    cdef Tree tree
    cdef object domain
    cdef frozenset derived
    cdef list facts
    cdef set unused
    cdef dict denied, values, amounts

    @cython.locals(node=int)
    cdef read(self, int section)
    cdef read_item(self, int node)
    cdef read_value(self, int node, int number)
    cdef read_amount(self, int node)
    cdef bint is_unused(self, int node) except -1
    cdef check_denials(self)
    cdef tuple distinct_atoms(self)

@cython.locals(seen=Interner, halves=Ints, position=Py_ssize_t, code=int64_t)
cdef bint hashes_differ(list atoms, Budget budget) except -1
