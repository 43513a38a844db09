cimport cython
from libc.stdint cimport int64_t
from strips.ground.task cimport Task
from strips.limits.budget cimport Budget
from strips.search.queues.buckets cimport BucketQueue
from strips.tables.vectors cimport Ints, Longs

cdef int SOURCE, OPERATOR, TARGET, EARLIER, WIDTH, NONE, LANES
cdef int64_t DEAD_END

@cython.final
cdef class Edges(Ints):
    cdef Task task
    cdef Ints latest, steps, measured
    cdef readonly Ints goals
    cdef bint costs_vary
    cdef Longs costs
    cdef readonly Longs distance

    cdef int add(self, int source, int operator, int target, int64_t cost) except -1 nogil
    cdef inline int64_t cost(self, int edge) noexcept nogil
    @cython.locals(queue=BucketQueue, lanes=Ints, i=int)
    cpdef measure(self, Budget budget, Longs marked_cost=*, int64_t bound=*)
    cdef int fill(self, Ints lanes, BucketQueue queue) except -1 nogil
    @cython.locals(count=int, going=int, edge=int, distance=int64_t, i=int)
    cdef int relax(self, Ints lanes, BucketQueue queue, Longs marked_cost, int64_t bound) except -1 nogil
    cdef int forget(self) except -1 nogil
    cdef inline bint lower(self, int node, int64_t distance, int steps) except -1 nogil
    @cython.locals(number=int, edge=int, rest=int64_t, whole=int64_t, result=bytearray)
    cpdef bytearray on_cheapest_paths(self, Budget budget)
