"""Things that are allowed in a model but seldom meant. `strips check` warns of them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from strips.analysis.balance import Balance, groups
from strips.analysis.literals import conjuncts, separate_goals
from strips.analysis.mentions import Mention, mentions
from strips.analysis.relaxation import RelaxedWorld, providers
from strips.ground.grounding import Grounding
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.features import NUMBERS, features, is_durative
from strips.model.formulas import EQUALS, Atom, Exists, Formula, Not
from strips.model.hierarchy import objects_of
from strips.model.plan import Step
from strips.model.problem import Action, Domain, Problem
from strips.model.walking import assignments_of, conditions_of, effects_of, leaves, terms_of, terms_read
from strips.temporal.splitting import starts_and_ends

MOST_WORK = 100_000_000  # a check is meant to be quick, also on a task that is hard to ground

LintKind = Literal[
    "unused_parameter",
    "contradiction",
    "exclusive_conditions",
    "forgotten_delete",
    "empty_type",
    "unprovided_goal",
    "unreachable_goal",
    "metric_without_value",
    "empty_parameter",
    "impossible_condition",
    "impossible_together",
    "impossible_values",
    "step_without_cost",
]


class Lint(NamedTuple):
    kind: LintKind
    action: Action | None = None
    name: str = ""  # of a type or a parameter
    things: tuple[Formula | Step, ...] = ()


def lint(problem: Problem, budget: Budget) -> list[Lint]:
    """Likely causes come before their consequences."""
    found = [*lint_domain(problem.domain), *_unbalanced(problem, budget)]
    types = problem.domain.types if problem.objects else ()
    found += [Lint("empty_type", name=name) for name in types if not objects_of(problem, (name,))]
    contradictory = [each.action for each in found if each.kind in ("contradiction", "exclusive_conditions")]
    blamed = {action.name for action in contradictory if action}
    initial, dead = set(problem.init), list[Lint]()
    goals = [goal for goal in conjuncts(problem.goal) if _unprovided(problem, goal) and goal not in initial]
    try:
        relaxation = RelaxedWorld(problem, bounded := Budget(budget.limits, MOST_WORK))
        goals = [goal for goal in separate_goals(problem) if not relaxation.allows(goal)]
        for action in relaxation.dead_actions():
            if action.name not in blamed:
                dead.append(_why_dead(relaxation, action))
                blamed.add(action.name)
        dead += _by_values(problem, bounded, blamed, bool(goals))
    except LimitReached as limit:
        if limit.status is not Status.NOT_FOUND:
            raise
    kinds: list[LintKind] = ["unprovided_goal" if _unprovided(problem, goal) else "unreachable_goal" for goal in goals]
    return found + [Lint(kind, things=(goal,)) for kind, goal in zip(kinds, goals, strict=True)] + dead


def lint_domain(domain: Domain) -> Iterator[Lint]:
    """What shows without a problem."""
    for action in domain.actions:
        atoms = terms_of(*action.cost)
        for condition in conditions_of(action):
            atoms += [leaf for leaf, _ in leaves(condition) if isinstance(leaf, Atom)] + terms_read(condition)
        atoms += [atom for effect in effects_of(action) for atom in effect.add + effect.delete]
        atoms += [term for each in assignments_of(action) for term in terms_of(each.target, each.value)]
        used = {term for atom in atoms for term in atom.args}
        yield from [Lint("unused_parameter", action, name) for name, _ in action.parameters if name not in used]
        needs = dict.fromkeys(conjuncts(action.precondition))
        yield from [Lint("contradiction", action, things=(each, Not(each))) for each in needs if Not(each) in needs][:1]


def _unbalanced(problem: Problem, budget: Budget) -> Iterator[Lint]:
    """By groups of atoms of which one holds at first, and no goal asks for two."""
    actions = problem.domain.actions
    own = [mentions(action) for action in budget.limits.watch(actions)]
    needs = [[part for part in conjuncts(action.precondition) if isinstance(part, Atom)] for action in actions]
    goals = [goal for goal in conjuncts(problem.goal) if isinstance(goal, Atom)]
    found: dict[tuple[int, LintKind], tuple[Atom, ...]] = {}
    for group in groups(own, problem.init, budget):
        if not group.is_exclusive or _rivals(group, goals):
            continue
        leftovers = {number: _left_behind(group, own[number], needs[number]) for number in group.upsetters}
        rivals = any(_rivals(group, needs[number]) for number in (*group.keepers, *group.upsetters))
        if leftovers and all(leftovers.values()) and not rivals and _is_traded(group, leftovers, own):
            found = {(number, "forgotten_delete"): pair for number, pair in leftovers.items()} | found
        elif not leftovers:
            for number, atoms in enumerate(needs):
                if (pair := _rivals(group, atoms)) and _never_same(*pair):
                    found[number, "exclusive_conditions"] = pair
    return (Lint(kind, actions[number], things=pair) for (number, kind), pair in sorted(found.items()))


def _rivals(group: Balance, atoms: Iterable[Atom]) -> tuple[Atom, ...]:
    """Two atoms of the group with one key, if there are such."""
    first: dict[object, Atom] = {}
    for atom in atoms:
        if (key := group.key(atom)) is not None and first.setdefault(key, atom) != atom:
            return first[key], atom
    return ()


def _never_same(first: Atom, second: Atom) -> bool:
    pairs = zip(first.args, second.args, strict=False)
    return first.predicate != second.predicate or any(a != b and "?" not in a + b for a, b in pairs)


def _left_behind(group: Balance, own: list[Mention], needs: list[Atom]) -> tuple[Atom, ...]:
    """An atom that the action adds, and one in its place that it needs and leaves true."""
    touched = {mention.atom for mention in own if mention.change}
    deleted = {mention.atom.predicate for mention in own if mention.role == "deletes"}
    for key, count in group.surplus(own).items():
        added = [each.atom for each in own if each.role == "adds" and group.key(each.atom) == key]
        kept = [atom for atom in needs if group.key(atom) == key and atom not in touched]
        if count == 1 and kept and added[0].predicate not in deleted:
            return added[0], kept[0]
    return ()


def _is_traded(group: Balance, leftovers: dict[int, tuple[Atom, ...]], own: list[list[Mention]]) -> bool:
    """That one predicate replaces another takes two witnesses, of which one makes the same half of the trade."""
    if len(group.parts) == 1:
        return True
    ((added, kept),) = leftovers.values()
    changes = [{(each.role, each.atom.predicate) for each in own[number]} for number in group.keepers]
    return len(changes) > 1 and any(
        ("adds", added.predicate) in each
        or (("deletes", kept.predicate) in each and ("adds", kept.predicate) not in each)
        for each in changes
    )


def _by_values(problem: Problem, budget: Budget, blamed: set[str], goal_blamed: bool) -> Iterator[Lint]:
    """What only the grounder's intervals and the values themselves show."""
    if NUMBERS not in features(problem) and not (problem.metric and problem.values):
        return
    grounding = Grounding(starts_and_ends(problem) if is_durative(problem) else problem, budget)
    if lacking := grounding.step_without_cost(budget):
        name, args = lacking[1]
        said = any(name in each.message.lower() for each in problem.warnings)
        if not said and len(set(args)) == len(args):  # nobody gives the way from a place to itself
            yield Lint("step_without_cost", things=lacking)
    if NUMBERS in features(problem) and (ground := grounding.query(budget, prune=False)):
        if problem.objective is not None and ground.unreachable_goal == problem.objective.has_value():
            yield Lint("metric_without_value")
        elif ground.unreachable_goal is not None and not goal_blamed:
            yield Lint("unreachable_goal", things=(ground.unreachable_goal,))
        used = {ground.step(operator).action for operator in budget.limits.watch(range(ground.task.operator_count))}
        used |= blamed
        yield from [Lint("impossible_values", each) for each in problem.domain.actions if each.name not in used]


def _unprovided(problem: Problem, goal: Formula) -> bool:
    return isinstance(goal, Atom) and goal.predicate != EQUALS and (goal.predicate, True) not in problem.memo(providers)


def _why_dead(relaxation: RelaxedWorld, action: Action) -> Lint:
    for name, types in action.parameters:
        if not objects_of(relaxation.problem, types):
            return Lint("empty_parameter", action, name)
    never = [part for part in conjuncts(action.precondition) if not relaxation.allows(Exists(action.parameters, part))]
    return Lint("impossible_condition" if never else "impossible_together", action, things=tuple(never))
