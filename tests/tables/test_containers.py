import pytest
from hypothesis import given
from hypothesis import strategies as st

from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.tables.arrays import ints
from strips.tables.heap import Heap
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs


def test_vectors_keep_their_items_as_they_grow():
    assert Ints(Budget(), range(50_000)).to_list() == list(range(50_000))
    assert Longs(Budget(), [1 << 60] * 700).to_list() == [1 << 60] * 700


def test_memory_is_charged_while_an_array_lives():
    budget = Budget(Limits(memory_limit=1))
    held = ints(budget, 200_000)
    with pytest.raises(LimitReached) as refusal:
        ints(budget, 200_000)
    assert refusal.value.status is Status.OUT_OF_MEMORY
    del held
    assert len(ints(budget, 200_000)) == 200_000


def test_an_array_too_long_for_a_c_int_is_refused():
    with pytest.raises(LimitReached):
        ints(Budget(), 1 << 31)


@given(st.lists(st.lists(st.integers(0, 5), unique=True)))
def test_inverted_rows_list_where_each_value_stands(rows):
    inverted = Rows(Budget(), rows).inverted(6, Budget())
    assert [inverted.row(v) for v in range(6)] == [[r for r, row in enumerate(rows) if v in row] for v in range(6)]


@pytest.mark.parametrize("width", [3, -1])
def test_interner_numbers_tuples_in_order_of_arrival(width):
    budget = Budget()
    interner, numbers = Interner(budget, width), {}
    for n in range(3000):
        key = (n % 7 - 3, n % 11, n % 13)[: 3 if width == 3 else n % 4]
        assert interner.find(Ints(budget, key)) == numbers.get(key, -1)
        assert interner.intern(Ints(budget, key)) == numbers.setdefault(key, len(numbers))


@given(st.lists(st.tuples(st.integers(-5, 1 << 62), st.integers(0, 9))))
def test_heap_sorts(pairs):
    heap = Heap(Budget())
    for key, value in pairs:
        heap.push(key, value)
    assert [(heap.top_key(), heap.pop()) for _ in pairs] == sorted(pairs)
