"""Puts together why there is no plan, cheapest findings first, so that a limit leaves as much as it can."""

from strips.analysis.explanation import Cause, Explanation, Fix, Unblocking
from strips.analysis.fixes.prospects import Prospects
from strips.analysis.fixes.search import Fixer
from strips.analysis.mentions import Edit
from strips.analysis.no_plan.goals import Goals
from strips.analysis.no_plan.inquiry import Inquiry
from strips.analysis.no_plan.scarcity import scarce_conditions
from strips.analysis.no_plan.shortage import shortages, undefined_step
from strips.analysis.no_plan.subsets import first_of_each
from strips.analysis.no_plan.unblocking import Roots
from strips.analysis.relaxation import RelaxedWorld
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.features import features
from strips.model.formulas import TRUE, And
from strips.model.problem import Objective
from strips.model.world import World

EFFORT_GROWTH = 6
MOST_CAUSES = 8


def explain_no_plan(inquiry: Inquiry, status: Status) -> Explanation:
    """`status` is how the search for a plan ended: with a proof, or at a limit."""
    findings = _Findings(inquiry, status)
    try:
        stopped = findings.gather()
    except LimitReached as limit:
        stopped = limit.status
    goals = findings.goals
    return goals.summary(Status.UNSOLVABLE if goals.refuted else status).replace(
        fixes=findings.fixes(),
        unblocking=findings.unblocking,
        causes=tuple(first_of_each(findings.ranked_causes(), lambda cause: cause.predicate)[:MOST_CAUSES]),
        stopped=stopped,
    )


class _Findings:
    def __init__(self, inquiry: Inquiry, status: Status) -> None:
        self.inquiry = inquiry
        self.revaluations: list[Fix] = []
        self.fixer: Fixer | None = None
        self.unblocking: Unblocking | None = None
        self.causes: list[Cause] = []
        self.goals = Goals(inquiry)
        if status is Status.UNSOLVABLE:
            self.goals.refute(self.goals.all)

    def fixes(self) -> tuple[Fix, ...]:
        return (self.fixer and self.fixer.fixes()) or tuple(self.revaluations)

    def suspects(self) -> set[str]:
        """The predicates that the likeliest fix concerns."""
        edits = [fix.edit for fix in self.fixes()[:1] if isinstance(fix.edit, Edit)]
        return {mention.atom.predicate for edit in edits for mention in (edit.old, edit.new) if mention}

    def ranked_causes(self) -> list[Cause]:
        """A fix has been tried, so a cause that it removes is likelier than any other."""
        suspects = self.suspects()
        if best := next((cause for cause in self.causes if cause.predicate in suspects), None):
            return [best._replace(alternative=False), *[cause._replace(alternative=True) for cause in self.causes]]
        return self.causes

    def gather(self) -> Status | None:
        """Gives the limit that left a question about the goals open, if any."""
        inquiry, goals = self.inquiry, self.goals
        limits = inquiry.budget.limits
        limits.check()
        if (objective := inquiry.problem.objective) and self._lacks_value(objective):
            goals.refuted.clear()  # they are not to blame
            self.causes = [Cause("missing", objective.has_value(), "")]
            return None
        relaxation = RelaxedWorld(inquiry.problem, Budget(limits))
        blocked = [goal for goal in limits.watch(sorted(goals.all)) if not relaxation.allows(goals.formulas[goal])]
        for goal in blocked:
            goals.refute([goal])
        roots = Roots(relaxation, goals.named(blocked))
        self.causes = roots.ranked()
        if not blocked:
            self._add_shortages()
        if goals.refuted:  # or else the model may be right
            self.fixer = Fixer(inquiry, Prospects(inquiry.problem, relaxation, roots), self.revaluations)
            self.fixer.search()
            if self.fixer.found:
                inquiry.hurry()
        self.unblocking = roots.unblock(inquiry, goals.formulas)
        stopped = self._investigate()
        if blocked or not self.causes:
            self._add_scarcity(sorted(set(goals.unreachable()).difference(blocked)))
        while stopped is Status.NOT_FOUND:
            inquiry.effort *= EFFORT_GROWTH
            if not self.causes:  # the effort may have been too little for a plan of the whole task
                self._add_shortages()
            stopped = self._investigate()
        return stopped

    def _lacks_value(self, objective: Objective) -> bool:
        """Whether for want of the metric's value not even an empty goal has a plan."""
        inquiry = self.inquiry
        if World(inquiry.problem, budget=inquiry.budget).holds(objective.has_value()):
            return False
        return inquiry.ask(TRUE).plan is None and inquiry.gave_up is None

    def _investigate(self) -> Status | None:
        self.inquiry.gave_up = None
        self.goals.investigate()
        return self.inquiry.gave_up

    def _add_shortages(self) -> None:
        problem = self.inquiry.problem
        if not features(problem) and not (problem.metric and problem.values):
            return
        for cause, fix in shortages(self.inquiry):
            self.causes.append(cause._replace(alternative=bool(self.causes)))
            self.revaluations += [fix] if fix else []
        if not self.causes and (undefined := undefined_step(self.inquiry)):
            self.causes.append(undefined)

    def _add_scarcity(self, unreachable: list[int]) -> None:
        """For a goal that only a search showed to be unreachable, or else for the conflict."""
        wanted = self.goals.named(unreachable[:1] or self.goals.conflict())
        known, found = self.causes, list[Cause]()
        for cause in scarce_conditions(self.inquiry, And(wanted), self.suspects()) if wanted else ():
            best, *rivals = found = sorted([*found, cause], key=lambda each: bool(each.restorers))
            causes = [*known, best, *[rival._replace(alternative=True) for rival in rivals]]
            self.causes = sorted(causes, key=lambda each: each.alternative)
