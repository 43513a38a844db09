cimport cython
from strips.syntax.numbers cimport read_number
from strips.syntax.pddl.names cimport Names

@cython.locals(operands=list)
cpdef read_expression(Names names, int node, int depth)
cpdef read_function_term(Names names, int node)
cpdef bint is_numeric(Names names, int node) except -1
