"""Which goals can be had together.

Every answer of the planner is kept, and the summary is drawn from those answers alone. So it is true
whenever the search is cut off, and calls a set minimal or maximal only if the answers prove it.
"""

from collections.abc import Iterable

from strips.analysis.explanation import Explanation
from strips.analysis.literals import separate_goals
from strips.analysis.no_plan.inquiry import Inquiry
from strips.analysis.no_plan.subsets import largest, smallest
from strips.limits import Status
from strips.model.formulas import And, Formula
from strips.model.plan import Plan
from strips.model.world import World

Subset = frozenset[int]  # places in the list of goals


class Goals:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.formulas = separate_goals(inquiry.problem)
        self.all = frozenset(range(len(self.formulas)))
        self.solved: dict[Subset, Plan] = {}
        self.refuted: dict[Subset, None] = {}
        self.reached: Subset = frozenset()

    def refute(self, goals: Iterable[int]) -> None:
        self.refuted[frozenset(goals)] = None

    def unreachable(self) -> list[int]:
        return [goal for goal in sorted(self.all) if frozenset([goal]) in self.refuted]

    def investigate(self) -> None:
        """Ask what is still open, at the inquiry's present effort."""
        largest(sorted(self.all - self.reached - set(self.unreachable())), self._extend)
        shrunk: Subset = frozenset()
        while self.conflict() != shrunk:  # it may shrink to one hopeless goal, and another conflict take its place
            shrunk = self.conflict()
            smallest(sorted(shrunk), lambda goals: self._ask(frozenset(goals)) is False)
        for goal in sorted(self.all - self.reached - set(self.unreachable())):
            self._ask(frozenset([goal]))

    def conflict(self) -> Subset:
        """The best conflict known among goals that are not known to be unreachable alone."""
        hopeless = set(self.unreachable())
        conflicts = [subset for subset in self.refuted if hopeless.isdisjoint(subset)]
        return min(conflicts, key=len, default=frozenset())

    def named(self, goals: Iterable[int]) -> tuple[Formula, ...]:
        return tuple([self.formulas[goal] for goal in sorted(goals)])

    def summary(self, status: Status) -> Explanation:
        fitting = [subset for subset in self.solved if self.reached <= subset]
        clashing = [rest or self.all for subset in self.refuted if len(rest := subset - self.reached) <= 1]
        undecided = self.all.difference(self.reached, *fitting, *clashing)
        return Explanation(
            self.inquiry.problem,
            status,
            unreachable_goals=self.named(self.unreachable()),
            conflicting_goals=self.named(self.conflict()),
            conflict_minimal=self._minimal(self.conflict()),
            reached_goals=self.named(self.reached),
            partial_plan=self.solved.get(self.reached) if self.reached else None,
            reached_maximal=not undecided,
            undecided_goals=self.named(undecided),
        )

    def _minimal(self, conflict: Subset) -> bool:
        return bool(conflict) and all(self._known(conflict - {goal}) for goal in conflict)

    def _extend(self, goals: list[int]) -> bool:
        wanted = self.reached.union(goals)
        if not self._ask(wanted):
            return False
        self.reached = max((subset for subset in self.solved if wanted <= subset), key=len)
        return True

    def _known(self, goals: Subset) -> bool | None:
        if not goals or any(goals <= subset for subset in self.solved):
            return True
        return False if any(subset <= goals for subset in self.refuted) else None

    def _ask(self, goals: Subset) -> bool | None:
        self.inquiry.budget.limits.check()
        if self._known(goals) is None:
            result = self.inquiry.ask(And(self.named(goals)))
            if result.plan is not None:
                self.solved.setdefault(self._reached_by(result.plan, goals), result.plan)
            elif result.status is Status.UNSOLVABLE:
                self.refute(goals)
        return self._known(goals)

    def _reached_by(self, plan: Plan, asked: Subset) -> Subset:
        """A plan often reaches more than it was asked to."""
        world = World(self.inquiry.problem, budget=self.inquiry.budget)
        if world.follow(plan.steps, 0)[0] < len(plan):  # a step that two actions allow has no one outcome
            return asked
        return frozenset(goal for goal in self.all if world.holds(self.formulas[goal]))
