"""Objects in place of variables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from strips.model.compiler import Compiler
from strips.model.formulas import Atom, Comparison, Exists, Forall, Formula, Parameter
from strips.model.walking import map_parts, map_sides

if TYPE_CHECKING:
    from strips.model.world import World


def substitute(formula: Formula, binding: Mapping[str, str]) -> Formula:
    if not binding:
        return formula
    if isinstance(formula, Atom):
        return bound_atom(formula, binding)
    if isinstance(formula, Comparison):
        return map_sides(formula, lambda term: bound_atom(term, binding))
    if isinstance(formula, Exists | Forall):
        binding = {name: value for name, value in binding.items() if name not in dict(formula.parameters)}
    return map_parts(formula, lambda part: substitute(part, binding))


def bound_atom(atom: Atom, binding: Mapping[str, str]) -> Atom:
    return Atom(atom.predicate, tuple([binding.get(term, term) for term in atom.args]))


def bindings(
    world: World, parameters: tuple[Parameter, ...], formula: Formula, truth: bool = True
) -> list[dict[str, str]]:
    """Every choice of objects for the parameters that gives the formula that truth, sorted."""
    compiler = Compiler()
    scope = compiler.declare(parameters)
    query = compiler.solving(formula, scope, tuple(scope.values()), truth)
    return [dict(zip(scope, row, strict=True)) for row in sorted(world.answers(query, compiler.frame))]
