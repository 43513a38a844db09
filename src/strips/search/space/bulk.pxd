cimport cython
from strips.search.randomness cimport RandomGenerator
from strips.search.space.cursor cimport Cursor
from strips.tables.vectors cimport Ints

@cython.locals(count=Py_ssize_t, row=Py_ssize_t, i=Py_ssize_t, result=bytearray)
cpdef bytearray bits(Cursor cursor, bytes data, Ints facts)
@cython.locals(count=Py_ssize_t, row=Py_ssize_t, i=Py_ssize_t, result=bytearray)
cpdef bytearray masks(Cursor cursor, bytes data)
@cython.locals(row=Py_ssize_t)
cpdef values(Cursor cursor, bytes data)
@cython.locals(row=Py_ssize_t, after=bytearray, goals=bytearray)
cpdef tuple steps(Cursor cursor, bytes data, list operators)
@cython.locals(at=Py_ssize_t, taken=Py_ssize_t, _=Py_ssize_t, result=bytearray)
cpdef bytearray walks(Cursor cursor, bytes start, Py_ssize_t count, Py_ssize_t length, RandomGenerator random)
@cython.locals(count=Py_ssize_t, row=Py_ssize_t, result=bytearray)
cpdef bytearray gathered(Cursor cursor, Ints states)
cdef int visit(Cursor cursor, bytes data, Py_ssize_t row) except -1
