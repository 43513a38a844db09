cpdef named(item)
cpdef freeze(dict fields)
cdef frozen(given, mapping=*, sequence=*)
