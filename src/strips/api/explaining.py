"""Why there is no plan, why each step of a plan is there, and what looks wrong with a model."""

from strips.analysis.explanation import Explanation
from strips.analysis.plan.analysis import explain_plan
from strips.errors import Diagnostic
from strips.limits import Cancel, FailedAllocationAsLimit, LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.plan import Plan
from strips.model.problem import Problem
from strips.syntax.python.checking import Steps, checked
from strips.syntax.python.values import to_steps

SHARE_FOR_SOLVING = 0.75  # of a time limit; the rest can still find out which goals can be reached


def explain(
    problem: Problem,
    plan: Steps | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Explanation:
    """Analyse the given plan. Without one, solve the problem, and analyse the plan or say why there is none.

    A limit ends the analysis of a given plan with `LimitReached`. Otherwise the result has what is known by then.
    """
    limits = Limits(time_limit, memory_limit, cancel)
    with FailedAllocationAsLimit():
        try:
            problem = checked(problem, limits)
        except LimitReached as limit:
            if plan is not None:
                raise
            return Explanation(problem, limit.status, stopped=limit.status)
        return explain_within(problem, plan, Budget(limits))


def explain_within(problem: Problem, plan: Steps | None, budget: Budget) -> Explanation:
    if plan is not None:
        return explain_plan(problem, to_steps(plan, budget, problem), budget)

    from strips.analysis.no_plan.inquiry import Inquiry

    inquiry = Inquiry(problem, budget)
    result = inquiry.first(SHARE_FOR_SOLVING)
    found = result.plan
    if found is None:
        from strips.analysis.no_plan.analysis import explain_no_plan
        from strips.report.causes import worded

        explanation = explain_no_plan(inquiry, result.status)
        found = explanation.partial_plan
        if found is None or explanation.status is Status.UNSOLVABLE or explanation.undecided_goals:
            return worded(explanation.replace(reason=result.reason if explanation.status is Status.NOT_FOUND else None))
    try:
        return explain_plan(problem, found.steps, budget)
    except LimitReached as limit:
        return plan_alone(problem, found, limit.status)


def plan_alone(problem: Problem, plan: Plan, stopped: Status) -> Explanation:
    """No limit may lose a plan that was found."""
    return Explanation(problem, Status.SOLVED, plan.steps, plan, stopped=stopped)


def check(
    problem: Problem,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Cancel | None = None,
) -> tuple[Diagnostic, ...]:
    """The reader's warnings and the lint warnings, as `strips check` gives them. It runs no search."""
    limits = Limits(time_limit, memory_limit, cancel)
    with FailedAllocationAsLimit():
        problem = checked(problem, limits)
        return problem.warnings + lint_warnings(problem, Budget(limits))


def lint_warnings(problem: Problem, budget: Budget) -> tuple[Diagnostic, ...]:
    from strips.analysis.lint import lint
    from strips.report.warnings import as_warnings

    return tuple(as_warnings(lint(problem, budget), problem.spelling, problem.origin))
