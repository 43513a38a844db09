"""Containers that users get back. Those of atoms or steps also answer to strings such as `(at a b)` or `At(A, B)`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NoReturn, SupportsIndex, TypeVar

from strips.errors import Diagnostic
from strips.model.expressions import Atom, Number
from strips.model.value import Value

K = TypeVar("K")
V = TypeVar("V")


def named(item: Any) -> Any:
    """The atom or step that a string names, which compare alike. Anything else stays as it is."""
    if not isinstance(item, str):
        return item
    if not item.isascii():
        from unicodedata import normalize

        item = normalize("NFC", item)
    predicate, *args = item.lower().replace("(", " ").replace(")", " ").replace(",", " ").split() or [""]
    return Atom(predicate, tuple(args))


class FrozenDict(dict[K, V]):
    """Unlike a mapping proxy, it pickles, and is as quick to read as a dict. `|` and `copy` give plain dicts."""

    __slots__ = ()

    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise TypeError("this mapping is immutable; strips.revise and strips.state make changed copies")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class Values(FrozenDict[Atom, Number]):
    __slots__ = ()

    def __missing__(self, term: object) -> Number:
        if isinstance(term, str) and named(term) in self:
            return self[named(term)]
        raise KeyError(term)

    def __contains__(self, term: object) -> bool:
        return dict.__contains__(self, named(term))

    def get(self, term: Any, default: Any = None) -> Any:
        return dict.get(self, named(term), default)


class CallTuple(tuple[V, ...]):
    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        return tuple.__contains__(self, named(item))

    def index(self, item: Any, *span: SupportsIndex) -> int:
        return tuple.index(self, named(item), *span)

    def count(self, item: Any) -> int:
        return tuple.count(self, named(item))


class CallList(list[V]):
    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        return list.__contains__(self, named(item))

    def index(self, item: Any, *span: SupportsIndex) -> int:
        return list.index(self, named(item), *span)

    def count(self, item: Any) -> int:
        return list.count(self, named(item))

    def remove(self, item: Any) -> None:
        list.remove(self, named(item))


NO_VALUES = Values()
NO_ENTRIES: FrozenDict[Any, Any] = FrozenDict()


def freeze(fields: dict[str, Any]) -> None:
    """Replace the containers among a domain's or a problem's fields."""
    for name, given in fields.items():
        if type(given) is dict and not given:
            fields[name] = NO_VALUES if name == "values" else NO_ENTRIES
        elif given is not None and type(given) is not str and not isinstance(given, (bool, Value, Diagnostic)):
            mapping, sequence = Values if name == "values" else FrozenDict, CallTuple if name == "init" else tuple
            fields[name] = frozen(given, mapping, sequence)


def frozen(given: Any, mapping: type = FrozenDict, sequence: type = tuple) -> Any:
    """A list, set or mapping as an immutable one, and the lists in a mapping too."""
    kind = type(given)
    if kind is mapping or kind is sequence or kind is str:
        return given
    if kind is tuple or kind is list:
        return sequence(given)
    if kind is set:
        return frozenset(given)
    if kind is not dict and not isinstance(given, Mapping):
        return given
    for value in given.values():
        if type(value) is list or type(value) is set:
            return mapping({key: frozen(each) for key, each in given.items()})
    return mapping(given)
