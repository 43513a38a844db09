cimport cython
from strips.model.database cimport Database, row_of
from strips.model.program cimport Change, Instruction, Schema, Transition

cdef int STEP_WORK, FEW_NAMESAKES, MANY
cdef object new_tuple

cdef class Dynamics(Database):
    @cython.locals(schema=Schema)
    cpdef list instances(self, step)
    @cython.final
    @cython.locals(schemas=tuple)
    cdef tuple schemas_for(self, step)
    @cython.final
    @cython.locals(i=Py_ssize_t)
    cdef list frame_for(self, Schema schema, tuple args)
    @cython.locals(schema=Schema, transition=Transition)
    cpdef list transitions(self, step)
    @cython.locals(change=Change, term=Instruction, transition=Transition)
    cpdef Transition transition(self, Schema schema, list frame)
    @cython.locals(i=Py_ssize_t, row=tuple)
    cpdef collect(self, Change change, list frame, Transition transition)
    @cython.final
    @cython.locals(atom=Instruction)
    cdef note(self, Change change, list frame, Transition transition)
    cpdef commit(self, Transition transition)
    cpdef set_values(self, values)
