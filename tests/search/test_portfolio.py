import pytest

from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.search import portfolio
from strips.search.algorithms.engine import Engine, Outcome
from strips.search.portfolio import Portfolio
from strips.search.recipes import TIMETABLES, Slot, without


class Countdown(Engine):
    """It ends after a set amount of work."""

    def __init__(self, work, ending, budget):
        super().__init__(budget)
        self.work, self.ending = work, ending

    def advance(self, work):
        self.budget.work = min(self.budget.work + max(work, 0), self.work)
        if self.budget.work == self.work:
            if not isinstance(self.ending, Outcome):
                raise self.ending
            self.outcome = self.ending


def epochs(scheduler, *members):
    """A member is its work, its ending and its slot."""

    def start(slot):
        work, ending = next(member[:2] for member in members if member[2] is slot)
        member = scheduler.add(slot.name, Countdown(work, ending, scheduler.budget.fork()), slot.share)
        yield from scheduler.wait_for(member, float("inf"))

    return scheduler.follow([slot for *_, slot in members], start)


def winners(threads, *members):
    return (winner.name for winner in epochs(Portfolio(Budget(), threads), *members) if winner)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_least_work_wins_and_the_first_listed_on_a_tie(threads, monkeypatch):
    monkeypatch.setattr(portfolio, "THREADS_PAY_FROM", 0)
    members = [("a", 9_000_002, 1), ("b", 9_000_001, 1), ("c", 9_000_001, 1), ("d", 17_000_000, 2)]
    names = winners(threads, *((work, Outcome.FOUND, Slot(name, share=share)) for name, work, share in members))
    assert next(names) == "d"
    assert sorted(names) == list("abc")
    assert next(winners(threads, *((work, Outcome.FOUND, Slot(name)) for name, work, _ in members))) == "b"


def test_a_slot_joins_on_time_and_may_replace_another():
    late = Slot("late", joins=5_000_000, replaces="early")
    assert list(winners(1, (9_000_000, Outcome.FOUND, Slot("early")), (10**7, Outcome.FOUND, late))) == ["late"]
    assert list(winners(1, (4_000_000, Outcome.FOUND, Slot("early")), (1, Outcome.FOUND, late))) == ["early", "late"]


def test_members_that_give_up_or_lack_memory_leave_the_rest_to_go_on():
    members = (10, MemoryError, Slot("hog")), (20, Outcome.GAVE_UP, Slot("weak")), (10**7, Outcome.FOUND, Slot("ok"))
    names = winners(1, *members)
    assert next(names) == "ok"
    with pytest.raises(LimitReached) as ending:
        next(names)
    assert ending.value.status is Status.OUT_OF_MEMORY


def test_a_limit_does_not_lose_a_plan_found_in_the_same_epoch():
    late = (10, LimitReached(Status.OUT_OF_TIME), Slot("late"))
    assert next(winners(1, (20, Outcome.FOUND, Slot("found")), late)) == "found"
    with pytest.raises(LimitReached, match="out of time"):
        next(winners(1, late))


@pytest.mark.parametrize(("needed", "expected"), [(10**7, "member"), (10**9, "job")])
def test_a_job_that_cannot_pause_sets_the_pace(needed, expected):
    def job(budget):
        for _ in range(100):
            budget.spend(10**6)
        return "job"

    scheduler = Portfolio(Budget())
    found = scheduler.beside(job, epochs(scheduler, (needed, Outcome.FOUND, Slot("member"))), lambda work: work // 2)
    assert getattr(found, "name", found) == expected
    assert 2.8 < scheduler.budget.work / min(needed, scheduler.clock) < 3.3


def test_an_ablation_leaves_out_slots_recipes_and_techniques():
    less = without(TIMETABLES, "refutation", "lmcut", "symmetries", "post-optimisation")
    assert "refutation" not in [slot.name for slot in less["first plan"]]
    assert [recipe.name for recipe in less["optimal"][0].recipes] == ["opening", "abstractions"]
    assert "symmetries" not in less["optimal"][0].recipes[1].techniques
    assert less["post-optimisation"] == ()
