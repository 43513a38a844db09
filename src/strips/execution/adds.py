"""Each atom that an action adds, with what the action surely gives up for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from strips.analysis.literals import bind, conjuncts, required
from strips.execution.scene import ANY
from strips.model.formulas import Atom, Parameter
from strips.model.hierarchy import objects_of
from strips.model.problem import Effect, Problem


class Add(NamedTuple):
    """One atom that an effect adds, with what is sure when it does."""

    atom: Atom
    needs: tuple[tuple[Atom, bool], ...]
    spent: tuple[Atom, ...]  # needed, and then deleted or added again
    swept: tuple[Atom, ...]  # deleted for every object in place of each `$`
    repeated: frozenset[str]  # the effect's own variables
    types: Mapping[str, tuple[str, ...]]
    action: int


def adds_of(problem: Problem, number: int) -> Iterator[Add]:
    action = problem.domain.actions[number]
    always = required(action.precondition)
    plain = [effect for effect in action.effects if not effect.parameters and not conjuncts(effect.condition)]
    deletes = [atom for effect in plain for atom in effect.delete]
    swept = tuple([atom for effect in action.effects for atom in _swept(problem, effect)])
    for index, effect in enumerate(action.effects):
        apart = {name: f"{name} {index}" for name, _ in effect.parameters}  # two effects may use one name
        own = [Parameter(apart[name], types) for name, types in effect.parameters]
        needs = (*always, *[(bind(atom, apart), truth) for atom, truth in required(effect.condition)])
        gone = {*deletes, *[bind(atom, apart) for atom in effect.delete]}
        for atom in [bind(each, apart) for each in effect.add]:
            spent = [
                need
                for need, truth in needs
                if truth and (need == atom or need in gone or any(_matches(each, need) for each in swept))
            ]
            types = dict([*action.parameters, *own])
            yield Add(atom, needs, tuple(spent), swept, frozenset(apart.values()), types, number)


def _swept(problem: Problem, effect: Effect) -> Iterator[Atom]:
    """`forall x: delete At(x)`, perhaps with the condition that it is true."""
    wild = dict(effect.parameters)
    for atom in effect.delete if wild else ():
        places = dict(zip(atom.args, problem.domain.predicates[atom.predicate], strict=True))
        if set(conjuncts(effect.condition)) <= {atom} and all(
            atom.args.count(name) == 1 and {*objects_of(problem, places[name].types)} <= {*objects_of(problem, types)}
            for name, types in wild.items()
        ):
            yield bind(atom, dict.fromkeys(wild, ANY))


def _matches(pattern: Atom, atom: Atom) -> bool:
    """`$` stands for any object."""
    return pattern.predicate == atom.predicate and all(
        wanted in (ANY, arg) for wanted, arg in zip(pattern.args, atom.args, strict=True)
    )
