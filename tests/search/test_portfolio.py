from functools import partial

import pytest

from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.search import portfolio
from strips.search.algorithms.engine import Outcome
from strips.search.portfolio import Portfolio


class Countdown:
    """Stands in for an engine: it ends after a set amount of work."""

    expanded = evaluated = 0

    def __init__(self, work, ending, budget):
        self.work, self.ending, self.budget, self.outcome = work, ending, budget, Outcome.RUNNING

    def advance(self, work):
        self.budget.work = min(self.budget.work + work, self.work)
        if self.budget.work == self.work:
            if not isinstance(self.ending, Outcome):
                raise self.ending
            self.outcome = self.ending


def winners(threads, *members):
    seats = Portfolio(Budget(), threads)
    for name, work, ending, share in members:
        seats.add(name, partial(Countdown, work, ending), share)
    return [winner.name for winner in seats.epochs() if winner]


@pytest.mark.parametrize("threads", [1, 3])
def test_the_least_work_wins_and_the_first_listed_on_a_tie(threads, monkeypatch):
    monkeypatch.setattr(portfolio, "THREADS_PAY_FROM", 0)
    members = [("a", 9_000_002, 1), ("b", 9_000_001, 1), ("c", 9_000_001, 1), ("d", 17_000_000, 2)]
    assert winners(threads, *((name, work, Outcome.FOUND, share) for name, work, share in members)) == list("dbca")


def test_members_that_give_up_or_lack_memory_leave_the_rest_to_go_on():
    with pytest.raises(LimitReached) as ending:
        seats = Portfolio(Budget())
        for name, work, outcome in (
            ("hog", 10, MemoryError),
            ("weak", 20, Outcome.GAVE_UP),
            ("ok", 10**7, Outcome.FOUND),
        ):
            seats.add(name, partial(Countdown, work, outcome))
        epochs = seats.epochs()
        assert next(filter(None, epochs)).name == "ok"
        next(epochs)
    assert ending.value.status is Status.OUT_OF_MEMORY


def test_a_limit_does_not_lose_a_plan_found_in_the_same_epoch():
    late = ("late", 10, LimitReached(Status.OUT_OF_TIME), 1)
    seats = Portfolio(Budget())
    for name, work, ending, _ in (("found", 20, Outcome.FOUND, 1), late):
        seats.add(name, partial(Countdown, work, ending))
    assert next(seats.epochs()).name == "found"
    with pytest.raises(LimitReached, match="out of time"):
        winners(1, late)
