cimport cython
from strips.limits.budget cimport Budget
from strips.model.program cimport Instruction, CompiledQuery, CompiledAxiom
from strips.model.relation cimport Relation

cdef int FRESH, COMPARE, TEST, SAME, SCAN, COPY, UNION, FEW_ROWS, TEST_WORK, ROW_WORK, GROUP_WORK
cdef Py_ssize_t ROWS_PER_CHARGE
cdef Relation NOTHING

cdef class Store:
    cdef readonly object problem
    cdef readonly Budget budget
    cdef object schemas, axioms, objects, token
    cdef dict supertypes, compiled, defined, derived, proved
    cdef readonly dict stored, values
    cdef readonly bint is_timed
    cdef public object spent, elapsed, duration

    cpdef lookup(self, term)
    @cython.final
    @cython.locals(relation=Relation)
    cdef Relation writable(self, str predicate)
    @cython.final
    cdef forget(self, str predicate)
    @cython.final
    cdef Relation relation(self, str predicate)
    @cython.final
    cdef bint contains(self, str predicate, tuple row) except -1
    @cython.final
    @cython.locals(proved=dict, stored=Relation, found=bint)
    cdef bint prove(self, str predicate, tuple row, list rules) except -1
    @cython.final
    @cython.locals(stored=Relation, relation=Relation, rule=CompiledAxiom, rules=list, triggered=dict)
    cdef derive(self, group)
    @cython.final
    cdef bint fire(self, CompiledAxiom rule, tuple row, dict answers) except -1
    @cython.final
    cdef bint run(self, CompiledQuery query, list frame, dict answers) except -1
    @cython.final
    @cython.locals(i=Py_ssize_t, instruction=Instruction)
    cdef bint resume(self, CompiledQuery query, Py_ssize_t start, list frame, dict answers, set seen) except -1
    @cython.final
    cdef bint passes(self, Instruction instruction, list frame) except -1
    @cython.final
    cdef dict candidates(self, Instruction instruction, list frame)
    @cython.final
    cdef dict members(self, types)
    @cython.final
    @cython.locals(i=Py_ssize_t, slot=Py_ssize_t, name=str, types=tuple)
    cdef bint bind(self, Instruction instruction, tuple row, list frame) except -1
    @cython.final
    @cython.locals(declared=tuple, above=frozenset)
    cdef bint fits(self, name, tuple types) except -1
    @cython.final
    cdef int check_memory(self, Py_ssize_t rows) except -1

@cython.locals(first=Py_ssize_t, second=Py_ssize_t, slot=Py_ssize_t)
cpdef tuple row_of(list frame, tuple slots)
