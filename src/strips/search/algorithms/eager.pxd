cimport cython
from libc.stdint cimport int64_t
from strips.ground.mutexes.h2 cimport Mutexes
from strips.ground.task cimport Task
from strips.search.algorithms.engine cimport Engine
from strips.search.heuristics.base cimport Heuristic, saturated_sum
from strips.search.queues.tie_breaking cimport OpenList
from strips.search.pruning.orbits cimport Orbits
from strips.search.pruning.stubborn cimport StubbornSets
from strips.search.space.batch cimport Batch
from strips.search.space.edges cimport Edges
from strips.search.space.state cimport State
from strips.search.space.successors cimport Successors
from strips.tables.interner cimport Interner
from strips.tables.vectors cimport Ints, Longs

cdef int64_t DEAD_END, CLOSED
cdef double GREEDY, FINENESS, HIGHEST_KEY

cdef class EagerSearch(Engine):
    cdef Task task
    cdef Heuristic heuristic
    cdef double weight
    cdef bint is_incremental, is_admissible, has_ignored_costs
    cdef readonly bint is_optimal
    cdef readonly Edges edges
    cdef readonly Mutexes mutexes
    cdef Orbits orbits
    cdef readonly StubbornSets stubborn
    cdef int64_t nearest, gains
    cdef readonly State state
    cdef Successors successors
    cdef Batch batch
    cdef readonly Interner states
    cdef Ints parent
    cdef Longs marked_cost, estimates
    cdef readonly OpenList open
    cdef list first_generators

    @cython.final
    cdef restart(self, Ints packed)
    @cython.locals(g=int64_t)
    cdef int step(self) except -1 nogil
    @cython.final
    @cython.locals(weighted=double)
    cdef inline int64_t key(self, int64_t g, int64_t h) noexcept nogil
    @cython.final
    cdef int64_t estimate(self, int node) except -1 nogil
    @cython.final
    @cython.locals(node=int)
    cdef int evaluate_children(self, int parent) except -1 nogil
    @cython.final
    cdef int go_to(self, int node) except -1 nogil
    @cython.final
    cdef int offer(self, int node, int64_t g, int64_t h) except -1 nogil
    @cython.final
    cdef int expand(self, int node, int64_t g) except -1 nogil
    @cython.final
    cdef bint generate(self, int operator) except -1 nogil
    @cython.final
    @cython.locals(node=int, operator=int)
    cdef int reach(self, int parent, int64_t g, int child) except -1 nogil
    @cython.locals(facts=Ints)
    cpdef Ints facts_of(self, int node)
    cdef trace_plan(self, int node)
    @cython.locals(best=int)
    cdef int cheapest_link(self, int parent, int child) except -2
    @cython.final
    cdef bint minds_cost(self) noexcept nogil
