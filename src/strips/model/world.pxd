cimport cython
from strips.limits.budget cimport Budget
from strips.model.database cimport Database, row_of
from strips.model.program cimport Change, Instruction, Schema
from strips.model.relation cimport relations_of

cdef int STEP_WORK, FEW_NAMESAKES, MANY
cdef object new_tuple

@cython.final
cdef class World(Database):
    cdef dict compiled

    @cython.locals(decisive=bint)
    cpdef bint holds(self, formula, binding=*) except -1
    cpdef dict answers(self, query, list frame)
    @cython.locals(schema=Schema)
    cpdef list actions(self, step)
    @cython.locals(schema=Schema)
    cpdef list readings(self, step)
    @cython.locals(position=Py_ssize_t, metric=bint)
    cpdef tuple follow(self, tuple steps, Py_ssize_t start)
    @cython.locals(schemas=tuple)
    cdef tuple schemas_for(self, step)
    @cython.locals(schema=Schema)
    cdef list applying(self, step)
    @cython.locals(i=Py_ssize_t)
    cdef list frame_for(self, Schema schema, tuple args)
    cdef take(self, Schema schema, list frame)
    @cython.locals(change=Change, i=Py_ssize_t, row=tuple)
    cdef collect(self, Schema schema, list frame, list added, list deleted)
    @cython.locals(term=Instruction)
    cdef price(self, Schema schema, list frame)

@cython.locals(atom=Instruction)
cdef note(Change change, list frame, list added, list deleted)
