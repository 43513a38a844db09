cdef class Item:
    cdef public object head, below
    cdef public int kind
    cdef public list steps
    cdef public bint may_head

    cpdef bint adopts(self, sentence, bint after_blank, int after_break) except -1

cdef class Draft:
    cdef public int cues
    cdef public list items
    cdef public object numbers
    cdef Py_ssize_t _first

    cpdef add(self, Item item)
