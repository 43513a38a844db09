"""Why there is no plan, in the user's own names."""

from collections.abc import Sequence

from strips.analysis.explanation import Cause, Explanation, Reason
from strips.analysis.literals import Literal, literal_of
from strips.analysis.relaxation import fitting, providing_actions
from strips.model.features import derived_predicates
from strips.model.formulas import EQUALS, Atom, Comparison, Not
from strips.model.hierarchy import objects_of
from strips.model.problem import Problem
from strips.model.walking import terms_of, terms_read
from strips.report.fixes import worded_fix
from strips.report.wording import counted, listed, name_of_action, named, shown, valued
from strips.syntax.spelling import show, spell

LONGEST_CHAIN = 12


def worded(explanation: Explanation) -> Explanation:
    """With the `text` of each cause and fix."""
    problem = explanation.problem
    causes = tuple([cause._replace(text=_text(problem, cause)) for cause in explanation.causes])
    return explanation.replace(causes=causes, fixes=tuple([worded_fix(problem, fix) for fix in explanation.fixes]))


def _text(problem: Problem, cause: Cause) -> str:
    condition, literal = show(problem, cause.condition), literal_of(cause.condition)
    if cause.text and cause.needed_by:  # the validator's reason, which starts with the step's number
        step = show(problem, cause.needed_by)
        return f"{step}{cause.text.partition(f'{step},')[2]}."
    if problem.objective is not None and cause.condition == problem.objective.has_value():
        return f"A plan must give the metric {show(problem, problem.objective.expression)} a value, and none can."
    if terms_read(cause.condition):
        return _short(problem, cause)
    if cause.kind == "used_up":
        return _used_up(problem, cause)
    if literal is None or cause.predicate == EQUALS:
        return f"{condition} is false for these objects, whatever the state."
    need = f"{show(problem, cause.needed_by)} needs {condition}. " if cause.needed_by else ""
    atom, truth = show(problem, literal[0]), literal[1]
    if cause.predicate in problem.domain.memo(derived_predicates):
        at_first = f"{atom} {'does not hold' if truth else 'holds'} at first"
    else:
        at_first = f"{atom} is {'not ' if truth else ''}in the initial state"
    if cause.kind == "missing":
        return f"{need}{at_first}, and {_dead_end(problem, literal)}."
    return f"{need}{at_first}. {_held_up(problem, cause.chain[-1], cause.kind == 'circular')}"


def _dead_end(problem: Problem, literal: Literal) -> str:
    for provider, _ in fitting(problem, literal):
        for _, types in provider.parameters:
            if not objects_of(problem, types):
                owner = name_of_action(problem, provider.action.name) if provider.action else "the axiom for it"
                kind = listed([spell(problem.spelling, name) for name in types], "or")
                return f"{owner} needs an object of type {kind}, but there is none"
    if literal[0].predicate in problem.domain.memo(derived_predicates):
        return "no action changes that"
    verb = "add" if literal[1] else "delete"
    names = providing_actions(problem, literal)
    return f"{named(problem, names)} would {verb} it, but can never apply so" if names else f"no action {verb}s it"


def _held_up(problem: Problem, reason: Reason, circular: bool) -> str:
    provider = f"{show(problem, reason.step) if reason.step else 'An axiom'} would provide it, but needs"
    if reason.condition in reason.lacks:
        return f"{provider} it already."
    ending = f"in turn need{'s' * (len(reason.lacks) == 1)} it" if circular else "can never hold"
    return f"{provider} {shown(problem, reason.lacks)}, which {ending}."


def _short(problem: Problem, cause: Cause) -> str:
    name = next((show(problem, term) for term, _ in cause.values if term.predicate == cause.predicate), cause.predicate)
    rising = isinstance(cause.condition, Comparison) and cause.condition.operator in ("<", "<=")
    left = isinstance(cause.condition, Comparison) and cause.predicate in {t[0] for t in terms_of(cause.condition.left)}
    fate = "stands in the way" if cause.kind != "used_up" else "grows too large" if rising == left else "runs out"
    needer = show(problem, cause.needed_by) if cause.needed_by else "the goal"
    but = f", but {'by then ' * (cause.kind == 'used_up')}{valued(problem, cause.values)}" * bool(cause.values)
    ending = f"Only {named(problem, cause.restorers)} can help" if cause.restorers else "No action helps"
    return f"{name} {fate}: {needer} needs {show(problem, cause.condition)}{but}. {ending}."


def _used_up(problem: Problem, cause: Cause) -> str:
    assert cause.used_by is not None
    needer = show(problem, cause.needed_by) if cause.needed_by else "the goal"
    ending = f"Only {named(problem, cause.restorers)} can restore it" if cause.restorers else "No action restores it"
    condition, user = show(problem, cause.condition), show(problem, cause.used_by)
    return f"{condition} does not last: {user} ends it, and {needer} needs it afterwards. {ending}."


def abridged(chain: Sequence[Reason]) -> list[Reason | int]:
    """The ends of a long chain, with the number of links between them."""
    half = LONGEST_CHAIN // 2
    return [*chain[:half], len(chain) - 2 * half, *chain[-half:]] if len(chain) > LONGEST_CHAIN + 1 else list(chain)


def reason_sentence(problem: Problem, reason: Reason | int) -> str:
    if isinstance(reason, int):
        return f"… and so on, through {reason:,} more conditions."
    condition, lacks = show(problem, reason.condition), shown(problem, reason.lacks)
    if not reason.lacks:
        return f"Nothing provides {condition}."
    if reason.step is None:
        return f"{condition} follows by an axiom that needs {lacks}."
    providers, step = named(problem, reason.providers), show(problem, reason.step)
    return f"{condition} comes only from {providers}; {step} needs {lacks}."


def unblocking_sentence(explanation: Explanation) -> str:
    if explanation.unblocking is None:
        return ""
    problem, (facts, goals, plan) = explanation.problem, explanation.unblocking
    added = shown(problem, [fact for fact in facts if isinstance(fact, Atom)])
    removed = shown(problem, [fact.part for fact in facts if isinstance(fact, Not)])
    edits = [f"{added} added to"] * bool(added) + [f"{removed} taken from"] * bool(removed)
    others = {*explanation.reached_goals, *explanation.conflicting_goals, *explanation.undecided_goals} - set(goals)
    target = f" for {shown(problem, goals)}" if others else ""
    outcome = f"a plan of {counted(len(plan), 'step')} was found" if plan else "no step is needed"
    return f"With {' and '.join(edits)} the initial state, {outcome}{target}."


def partial_sentence(explanation: Explanation) -> str:
    if explanation.partial_plan is None:
        return ""
    extent = "no other goal can be added" if explanation.reached_maximal else "more may be possible"
    plan = explanation.partial_plan
    subject = f"A plan of {counted(len(plan), 'step')} reaches" if plan else "The initial state already has"
    return f"{subject} {shown(explanation.problem, explanation.reached_goals)}; {extent}."
