cpdef named(item)
cpdef freeze(dict fields)
