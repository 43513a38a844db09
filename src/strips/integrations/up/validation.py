"""Our verdict on a plan, in unified-planning's terms."""

from unified_planning import model as up
from unified_planning.engines import FailedValidationReason as Reason
from unified_planning.engines import LogLevel, LogMessage, ValidationResult
from unified_planning.engines import ValidationResultStatus as Verdict
from unified_planning.plans import Plan, SequentialPlan

from strips.errors import InputError, UnsupportedError
from strips.integrations.up.conversion import FOREIGN, Conversion
from strips.limits.budget import Budget
from strips.model.formulas import TRUE
from strips.model.validation import validate


def judge(problem: up.Problem, plan: Plan, engine: str) -> ValidationResult:
    try:
        conversion = Conversion(problem, Budget())
        if conversion.timed or not isinstance(plan, SequentialPlan):
            # The library lets a step change a fluent at the instant when another reads it, and PDDL 2.1 does not.
            raise UnsupportedError("strips validates only sequential plans, of problems without time")
        instances, steps = plan.actions, list(map(conversion.to_step, plan.actions))
        found = validate(conversion.problem, steps)
    except InputError as error:
        return ValidationResult(Verdict.UNKNOWN, engine, [LogMessage(LogLevel.ERROR, str(error))])
    if found.valid:
        return ValidationResult(Verdict.VALID, engine, [], dict.fromkeys(problem.quality_metrics, found.cost) or None)
    index, reason, invariant = found.index, found.reason, conversion.actions.invariant
    before = steps[:index]
    if before and invariant != TRUE:
        if not validate(conversion.problem.replace(objective=None), before, goal=invariant):
            index, reason = len(before) - 1, f"step {len(before)}, {before[-1]}, breaks a state invariant or a bound"
    if index is None:
        return ValidationResult(
            Verdict.INVALID, engine, [LogMessage(LogLevel.INFO, reason)], None, Reason.UNSATISFIED_GOALS
        )
    if steps[index].action == FOREIGN:
        reason = f"step {index + 1}, {instances[index]}: its action is not one of the problem's"
    logs = [LogMessage(LogLevel.INFO, reason)]
    return ValidationResult(Verdict.INVALID, engine, logs, None, Reason.INAPPLICABLE_ACTION, instances[index])
