from strips.limits.budget cimport Budget

cdef Py_ssize_t LONGEST, UNCOUNTED, PIECE

cpdef flags(Budget budget, Py_ssize_t length, fill=*)
cpdef ints(Budget budget, Py_ssize_t length, fill=*)
cpdef longs(Budget budget, Py_ssize_t length, fill=*)
cpdef words(Budget budget, Py_ssize_t length, fill=*)
cpdef lengthened(Budget budget, items, Py_ssize_t length, fill)
cdef charge(Budget budget, items, Py_ssize_t length)
cpdef Py_ssize_t next_capacity(Py_ssize_t capacity, Py_ssize_t needed) noexcept
