"""Our verdict on a plan, in unified-planning's terms."""

from unified_planning import model as up
from unified_planning.engines import FailedValidationReason as Reason
from unified_planning.engines import LogLevel, LogMessage, ValidationResult
from unified_planning.engines import ValidationResultStatus as Verdict
from unified_planning.plans import SequentialPlan

from strips.errors import UnsupportedError
from strips.integrations.up.conversion import FOREIGN, Conversion
from strips.limits.budget import Budget
from strips.model.formulas import TRUE
from strips.model.validation import validate


def judge(problem: up.Problem, plan: SequentialPlan, engine: str) -> ValidationResult:
    try:
        if not isinstance(plan, SequentialPlan):
            raise UnsupportedError("strips validates sequential plans only")
        conversion = Conversion(problem, Budget())
    except UnsupportedError as error:
        return ValidationResult(Verdict.UNKNOWN, engine, [LogMessage(LogLevel.ERROR, str(error))])
    steps = [conversion.to_step(instance) for instance in plan.actions]
    found = validate(conversion.problem, steps)
    if found.valid:
        return ValidationResult(Verdict.VALID, engine, [], dict.fromkeys(problem.quality_metrics, found.cost) or None)
    index, why = found.index, f": {', '.join(map(str, found.unmet))} must hold" if found.unmet else ""
    before = steps[:index]
    if before and conversion.invariant != TRUE and not validate(conversion.problem, before, goal=conversion.invariant):
        index, why = len(before) - 1, ": it breaks a state invariant"
    if index is not None and steps[index].action == FOREIGN:
        why = ": its action is not one of the problem's"
    if index is None:
        log = LogMessage(LogLevel.INFO, f"the goal is not reached{why}")
        return ValidationResult(Verdict.INVALID, engine, [log], None, Reason.UNSATISFIED_GOALS)
    log = LogMessage(LogLevel.INFO, f"step {index + 1}, {plan.actions[index]}, does not apply{why}")
    return ValidationResult(Verdict.INVALID, engine, [log], None, Reason.INAPPLICABLE_ACTION, plan.actions[index])
