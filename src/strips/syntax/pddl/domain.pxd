cimport cython
from strips.syntax.pddl.formulas cimport Effects, read_condition
from strips.syntax.pddl.names cimport Names
from strips.syntax.pddl.outline cimport read_outline
from strips.syntax.pddl.tree cimport Tree

@cython.locals(names=Names, sections=dict)
cpdef read_domain(Tree tree)
cdef dict _read_types(Names names, list sections)
cdef _declare(Names names, int node, dict declared, str kind)
cdef _read_functions(Names names, int section)
cdef _read_axiom(Names names, int section)
cdef tuple _read_actions(Names names, list sections, frozenset derived)
cdef _read_action(Names names, int section, frozenset derived)
@cython.locals(node=int, stop=int, value=int, word=str)
cdef dict _action_parts(Tree tree, int section, tuple keywords)
