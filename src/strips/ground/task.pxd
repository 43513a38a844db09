cimport cython
from strips.tables.rows cimport Rows
from strips.tables.vectors cimport Ints, Longs

@cython.final
cdef class Numbers:
    cdef public int count
    cdef public double limit
    cdef public bint overflowed, has_surcharges
    cdef public double[::1] initial, low, high, weight, constant, threshold, floor, gain, most_gain, ceiling, loss
    cdef public Ints whole, left, right, divides, first_test, test_fact, amount, assigns, enabler
    cdef public Ints preference, gauge_of, test_of
    cdef public Rows slots, gauges_on, targets, raises, lowers

@cython.final
cdef class Task:
    cdef public int fact_count, stored_count, operator_count, other_features
    cdef public Ints negation, negated, layer, initial, goal, first_effect, rule_head, operator_group, effect_group
    cdef public Rows atoms, precondition, add, delete, effect_condition, effect_add, effect_delete, rule_body
    cdef public Longs cost
    cdef public Numbers numbers
