cimport cython
from strips.model.store cimport Store, row_of
from strips.model.program cimport CompiledEffect, Instruction, CompiledAction, Transition

cdef int STEP_WORK, FEW_NAMESAKES, MANY
cdef object new_tuple

cdef class Dynamics(Store):
    @cython.locals(schema=CompiledAction)
    cpdef list instances(self, step)
    @cython.final
    @cython.locals(schemas=tuple)
    cdef tuple schemas_for(self, step)
    @cython.final
    cdef list frame_for(self, CompiledAction schema, tuple args)
    @cython.locals(schema=CompiledAction, transition=Transition)
    cpdef list transitions(self, step)
    @cython.locals(change=CompiledEffect, term=Instruction, transition=Transition)
    cpdef Transition transition(self, CompiledAction schema, list frame)
    @cython.locals(i=Py_ssize_t, row=tuple)
    cpdef collect(self, CompiledEffect change, list frame, Transition transition)
    @cython.final
    @cython.locals(atom=Instruction)
    cdef note(self, CompiledEffect change, list frame, Transition transition)
    cpdef commit(self, Transition transition)
    @cython.final
    cdef edit(self, add, delete)
    cpdef set_values(self, values)
