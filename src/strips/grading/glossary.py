"""A problem's names, and the other ways in which an answer may spell them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from strips.model.features import actions_by_name
from strips.model.hierarchy import supertypes
from strips.model.problem import Domain, Problem
from strips.syntax.source import fold

LOGIC = frozenset("and or not forall exists when imply define".split())


class Verbs:
    """The part that a domain decides. Get it through `domain.memo`."""

    def __init__(self, domain: Domain) -> None:
        self.actions = domain.memo(actions_by_name)
        self.squashed = _by_squashed(self.actions)
        self.phrases: dict[str, list[tuple[str, list[str]]]] = {}  # "pick": [("pick-up", ["up"])], the longest first
        for name in sorted(self.actions, key=lambda name: -len(parts_of_name(name))):
            first, *rest = parts_of_name(name) or [name]
            self.phrases.setdefault(first, []).append((name, rest))
        self.most_words = 1 + max([len(parts_of_name(name)) for name in self.actions], default=0)
        self.facts = LOGIC.union(domain.predicates, domain.functions).difference(self.actions)


class Glossary:
    def __init__(self, problem: Problem, aliases: Mapping[str, str] | None = None) -> None:
        self.problem = problem
        self.verbs = problem.domain.memo(Verbs)
        self.objects = problem.objects
        self.aliases = dict(aliases or {})
        self.aliased: Glossary | None = None  # the latest with aliases
        self.lines: dict[str, Any] = {}  # those already read

    def with_aliases(self, aliases: Mapping[str, str]) -> Glossary:
        aliased = self.aliased
        if aliased is None or aliased.aliases != aliases:
            aliased = self.aliased = Glossary(self.problem, aliases)
        return aliased

    @cached_property
    def squashed(self) -> dict[str, str]:
        aliases = {squash(fold(alias)): fold(name) for alias, name in self.aliases.items()}
        return _by_squashed(self.objects) | {alias: name for alias, name in aliases.items() if name in self.objects}

    def action(self, word: str) -> str | None:
        return word if word in self.verbs.actions else self.verbs.squashed.get(squash(word))

    def object(self, word: str) -> str | None:
        return word if word in self.objects else self.squashed.get(squash(word))

    def kinds(self, name: str) -> set[str]:
        """An object's types, and where a domain has none, the predicates that say as much."""
        above = self.problem.domain.memo(supertypes)
        return {kind for own in self.objects.get(name, ()) for kind in above[own]}.union(self._properties.get(name, ()))

    def in_order(self, name: str, named: Mapping[str, str]) -> list[str]:
        """Arguments that are given by name: in the order of the parameters if the names are theirs."""
        for action in self.verbs.actions.get(name, ()):
            keys = [squash(parameter.name.removeprefix("?")) for parameter in action.parameters]
            given = {squash(key.removeprefix("?")): value for key, value in named.items()}
            if len(named) == len(keys) and set(given) == set(keys):
                return [given[key] for key in keys]
        return list(named.values())

    @cached_property
    def _properties(self) -> dict[str, list[str]]:
        properties: dict[str, list[str]] = {}
        for predicate, args in self.problem.init:
            if len(args) == 1:
                properties.setdefault(args[0], []).append(predicate)
        return properties


def squash(name: str) -> str:
    """`pick-up`, `pick_up` and `pickup` are one name, unless the problem has two of them."""
    return name.replace("-", "").replace("_", "").replace(" ", "")


def parts_of_name(name: str) -> list[str]:
    return name.replace("-", " ").replace("_", " ").split()


def _by_squashed(names: Iterable[str]) -> dict[str, str]:
    found: dict[str, str | None] = {}
    for name in names:
        key = squash(name)
        found[key] = None if key in found else name
    return {key: name for key, name in found.items() if key and name is not None}
