"""Operator descriptions: a precondition, an add list and a delete list. Any other kind of effect is refused."""

from collections.abc import Iterator

from strips.classic.clauses import Clause, Scope, Translator, inhabited, literal_of
from strips.classic.unification import Literal, Variable
from strips.errors import Diagnostic, UnsupportedError
from strips.model.problem import Action, Problem


class Operator:
    """`effects` holds the add list as positive literals and the delete list as negative ones.

    A variable in the delete list that is not a parameter is a `$`.
    """

    def __init__(self, name: str, parameters: tuple[Variable, ...], needs: Clause, effects: tuple[Literal, ...]):
        self.name, self.parameters, self.precondition, self.effects = name, parameters, needs, effects


def operators_of(problem: Problem, translator: Translator) -> Iterator[Operator]:
    for action in problem.domain.actions:
        scope = translator.declare(action.parameters)
        effects = tuple(_effects(problem, action, scope, translator))
        if inhabited(scope):
            yield Operator(action.name, tuple(scope.values()), translator.clause(action.precondition, scope), effects)


def _effects(problem: Problem, action: Action, scope: Scope, translator: Translator) -> Iterator[Literal]:
    for effect in action.effects:
        wildcards = translator.declare(effect.parameters)
        inner = {**scope, **wildcards}
        if translator.clause(effect.condition, inner):
            raise _refusal(problem, action, "conditional effects")
        if wildcards and effect.add:
            raise _refusal(problem, action, "quantified effects that add atoms")
        if inhabited(wildcards):
            yield from [literal_of(atom, inner) for atom in effect.add]
            yield from [literal_of(atom, inner, positive=False) for atom in effect.delete]


def _refusal(problem: Problem, action: Action, feature: str) -> UnsupportedError:
    name = problem.spelling.get(action.name, action.name)
    message = f"the means-ends engine does not support {feature}, which action '{name}' has; the default engine does"
    return UnsupportedError([(action.origin or Diagnostic(message))._replace(message=message)])
