cimport cython
from strips.limits.budget cimport Budget
from strips.model.database cimport Database, row_of
from strips.model.program cimport Change, Instruction, Schema, Transition
from strips.model.relation cimport relations_of

cdef int STEP_WORK, FEW_NAMESAKES, MANY
cdef object new_tuple

@cython.final
cdef class World(Database):
    cdef dict compiled

    cpdef bint holds(self, formula, binding=*) except -1
    @cython.locals(decisive=bint)
    cdef bint has_truth(self, formula, bint truth, binding) except -1
    cpdef dict answers(self, query, list frame)
    @cython.locals(schema=Schema)
    cpdef list instances(self, step)
    cpdef set_values(self, values)
    @cython.locals(position=Py_ssize_t)
    cpdef tuple follow(self, steps, Py_ssize_t start, actions=*)
    @cython.locals(schemas=tuple)
    cdef tuple schemas_for(self, step)
    @cython.locals(schema=Schema, transition=Transition)
    cpdef list transitions(self, step)
    @cython.locals(i=Py_ssize_t)
    cdef list frame_for(self, Schema schema, tuple args)
    @cython.locals(change=Change, term=Instruction, transition=Transition)
    cpdef Transition transition(self, Schema schema, list frame)
    @cython.locals(i=Py_ssize_t, row=tuple)
    cpdef collect(self, Change change, list frame, Transition transition)
    @cython.locals(atom=Instruction)
    cdef note(self, Change change, list frame, Transition transition)
    cpdef commit(self, Transition transition)
