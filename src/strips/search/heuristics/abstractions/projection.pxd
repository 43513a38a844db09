cimport cython
from libc.stdint cimport int64_t
from strips.limits.budget cimport Budget
from strips.ground.task cimport Task
from strips.search.queues.buckets cimport BucketQueue
from strips.tables.arrays cimport flags, ints, longs
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints

cdef int DEAD, FARTHEST

@cython.final
cdef class Projection:
    cdef readonly tuple pattern
    cdef list shifts
    cdef Ints codes
    cdef readonly int count
    cdef readonly int64_t size
    cdef Rows labels
    cdef readonly Ints goals, located
    cdef unsigned char[::1] loops
    cdef int[::1] first, source, label

    @cython.locals(i=Py_ssize_t)
    cdef void sort_by_target(self, Ints transitions) noexcept

@cython.final
cdef class Costs:
    cdef Task task
    cdef Budget budget
    cdef readonly int64_t unit
    cdef int64_t[::1] whole, left
    cdef int[::1] price, need
    cdef readonly Ints distance
    cdef Ints settled
    cdef BucketQueue queue

    cpdef restore(self)
    @cython.locals(price=int64_t)
    cdef int set_prices(self, Projection projection) except -1 nogil
    cpdef int measure(self, Projection projection, int last=*) except -1
    @cython.locals(done=int, there=int)
    cdef int spread(self, Projection projection, int last) except -1 nogil
    cdef bint settle_next(self) except -1 nogil
    cdef int cut_off(self, int horizon) noexcept nogil
    cdef int find_needs(self, Projection projection) except -1 nogil
    cpdef saturate(self, Projection projection)
