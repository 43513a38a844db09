"""A model as lists of the atoms that it mentions, and the edits that change one mention."""

from typing import Literal, NamedTuple

from strips.analysis.literals import as_formula, conjuncts, literals_in
from strips.model.formulas import And, Atom, Formula
from strips.model.problem import Action, Axiom, Effect, EndEffect, Problem
from strips.model.walking import effects_of, map_leaves

Role = Literal["needs", "forbids", "adds", "deletes"]

INIT, GOAL = -1, -2  # owners that are no schema


class Mention(NamedTuple):
    """An initial fact is added, and a goal needed or forbidden."""

    role: Role
    atom: Atom
    part: str = ""  # the field with the condition; empty in an effect's lists
    effect: int = -1  # the place of its effect among the schema's, if it is in one

    @property
    def change(self) -> int:
        return (self.role == "adds") - (self.role == "deletes")

    @property
    def formula(self) -> Formula:
        return as_formula((self.atom, self.role in ("needs", "adds")))


class Edit(NamedTuple):
    kind: Literal["add", "drop", "swap", "respell"]
    owner: int  # a place among the schemas, `INIT` or `GOAL`
    old: Mention | None
    new: Mention | None


def schemas(problem: Problem) -> list[Action]:
    """The actions, each ready to take a further effect, then the axioms as nameless ones. Use `problem.memo`."""
    found = []
    for action in problem.domain.actions:
        timing = action.timing and action.timing.replace(effects=(*action.timing.effects, EndEffect()))
        found.append(action.replace(effects=(*action.effects, Effect()), timing=timing))
    return found + [Action("", each.parameters, each.body, (Effect((each.head,)),)) for each in problem.domain.axioms]


def mentions(schema: Action) -> list[Mention]:
    found = conditions(schema.precondition, "precondition")
    if schema.timing:
        found += conditions(schema.timing.over_all, "over_all") + conditions(schema.timing.at_end, "at_end")
    for number, effect in enumerate(effects_of(schema)):
        found += conditions(effect.condition, "condition", number)
        found += [Mention("adds", atom, "", number) for atom in effect.add]
        found += [Mention("deletes", atom, "", number) for atom in effect.delete]
    return list(dict.fromkeys(found))


def conditions(formula: Formula, part: str, effect: int = -1) -> list[Mention]:
    return [Mention("needs" if truth else "forbids", atom, part, effect) for atom, truth in literals_in(formula)]


def edited(problem: Problem, edit: Edit) -> Problem:
    """The edit must be well typed, since the result counts as checked."""
    _, owner, old, new = edit
    domain, count = problem.domain, len(problem.domain.actions)
    if owner == INIT:
        return problem.replace(init=_atoms(problem.init, old, new), origin=problem.origin, warnings=())
    if owner == GOAL:
        return problem.replace(goal=_condition(problem.goal, old, new), origin=problem.origin, warnings=())
    schema = _schema(problem.memo(schemas)[owner], old, new)
    actions, axioms = list(domain.actions), list(domain.axioms)
    if owner < count:
        actions[owner] = schema
    else:
        axioms[owner - count] = Axiom(schema.effects[0].add[0], schema.precondition, schema.parameters)
    named = {term: problem.objects[term] for term in (new.atom.args if new else ()) if term in problem.objects}
    domain = domain.replace(actions=tuple(actions), axioms=tuple(axioms), constants={**domain.constants, **named})
    return problem.replace(domain=domain, origin=problem.origin, warnings=())


def _schema(schema: Action, old: Mention | None, new: Mention | None) -> Action:
    mention = old or new
    assert mention is not None
    part, timing, effects = mention.part, schema.timing, list(effects_of(schema))
    if part == "precondition":
        schema = schema.replace(precondition=_condition(schema.precondition, old, new))
    elif timing and mention.effect < 0:
        timing = timing.replace(**{part: _condition(getattr(timing, part), old, new)})
    else:
        effect, field = effects[mention.effect], part or ("add" if mention.role == "adds" else "delete")
        changed = (_condition if part else _atoms)(getattr(effect, field), old, new)
        effects[mention.effect] = effect.replace(**{field: changed})
    kept = [effect for effect in effects if effect.add or effect.delete or effect.assignments]
    timing = timing and timing.replace(effects=tuple([effect for effect in kept if isinstance(effect, EndEffect)]))
    return schema.replace(effects=tuple([each for each in kept if not isinstance(each, EndEffect)]), timing=timing)


def _atoms(atoms: tuple[Atom, ...], old: Mention | None, new: Mention | None) -> tuple[Atom, ...]:
    kept = [atom for atom in atoms if old is None or atom != old.atom]
    return tuple(dict.fromkeys([*kept, new.atom])) if new else tuple(kept)


def _condition(formula: Formula, old: Mention | None, new: Mention | None) -> Formula:
    """Only a conjunct is ever dropped."""
    assert old is not None
    parts = conjuncts(formula)
    if old.formula in parts:
        kept = [part for part in parts if new or part != old.formula]
        return And(tuple([new.formula if new and part == old.formula else part for part in kept]))
    return map_leaves(formula, lambda leaf: new.atom if new and leaf == old.atom else leaf)
