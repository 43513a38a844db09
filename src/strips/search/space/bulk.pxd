cimport cython
from strips.search.randomness cimport RandomGenerator
from strips.search.space.cursor cimport Cursor
from strips.search.space.layout cimport Layout
from strips.tables.vectors cimport Ints

@cython.locals(count=Py_ssize_t, row=Py_ssize_t, field=int, value=int, column=int, layout=Layout, result=bytearray)
cpdef bytearray bits(Cursor cursor, bytes data, Py_ssize_t width, Ints columns)
@cython.locals(count=Py_ssize_t, row=Py_ssize_t, i=Py_ssize_t, result=bytearray)
cpdef bytearray masks(Cursor cursor, bytes data, Py_ssize_t width)
@cython.locals(count=Py_ssize_t, row=Py_ssize_t, variable=Py_ssize_t, view=double[::1])
cpdef values(Cursor cursor, bytes data, Py_ssize_t width)
@cython.locals(row=Py_ssize_t, after=bytearray, goals=bytearray)
cpdef tuple steps(Cursor cursor, bytes data, list operators)
@cython.locals(at=Py_ssize_t, taken=Py_ssize_t, _=Py_ssize_t, result=bytearray)
cpdef bytearray walks(Cursor cursor, bytes start, Py_ssize_t count, Py_ssize_t length, RandomGenerator random)
@cython.locals(count=Py_ssize_t, row=Py_ssize_t, result=bytearray)
cpdef bytearray gathered(Cursor cursor, Ints states)
cdef int visit(Cursor cursor, bytes data, Py_ssize_t row) except -1
