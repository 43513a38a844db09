import pytest
from fuzzing import accepts


@pytest.mark.parametrize(("reader", "mutants"), [("pddl", 1000), ("notation", 100), ("plans", 120)])
def test_a_mutant_is_read_or_refused(reader, mutants):
    assert 0 < sum(accepts(reader, seed) for seed in range(mutants)) < mutants
