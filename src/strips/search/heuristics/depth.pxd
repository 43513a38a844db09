from strips.search.heuristics.base cimport Heuristic
from strips.search.space.state cimport State
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Longs

cdef class Depth(Heuristic):
    cdef int evaluate_all(self, State state, Interner states, int parent, Longs estimates) except -1 nogil
