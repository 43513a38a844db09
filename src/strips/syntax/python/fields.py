"""Names and typed lists, from the forms in which people write them in Python."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Any

from strips.errors import InputError
from strips.limits import NO_LIMITS, Limits
from strips.model.formulas import OBJECT, Parameter
from strips.syntax.calls import split_call
from strips.syntax.complaints import quoted, unknown
from strips.syntax.source import MOST_VARIABLES, TOO_MANY_VARIABLES

Types = tuple[str, ...]


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where an error lies, since there is no file to point at."""
    try:
        yield
    except InputError as error:
        placed = [each._replace(message=f"in {place}: {each.message}") for each in error.diagnostics]
        raise type(error)(placed) from None


def several(given: Any) -> list[Any]:
    """The items of a collection, in an order that repeats. A string, a mapping or a model value is one item."""
    if isinstance(given, str | Mapping) or hasattr(given, "_fields") or not isinstance(given, Iterable):
        return [given]
    return sorted(given, key=str) if isinstance(given, Set) else list(given)


def name(given: Any, what: str, variable: bool = False) -> str:
    call = split_call(given) if isinstance(given, str) and "(" not in given else None
    if call is None or call[1] or call[0] in ("-", "?", "=") or call[0].startswith("?") != variable:
        raise InputError(f"expected {what}{' such as ?x' if variable else ''}, found {quoted(str(given))}")
    return call[0]


def note_capitals(typed: str, folded: str, capitals: dict[str, str]) -> None:
    if typed.strip() != folded:
        capitals.setdefault(folded, typed.strip())


def typed_names(
    given: Any, variable: bool = False, limits: Limits = NO_LIMITS, capitals: dict[str, str] | None = None
) -> list[tuple[str, Types]]:
    """From `{"a": "room"}`, `"a b - room c"`, or a list of such strings or of (name, types) pairs."""
    pairs: list[tuple[Any, Any]] = []
    for item in limits.watch(given.items() if isinstance(given, Mapping) else several(given)):
        if isinstance(item, tuple) and len(item) == 2:
            pairs.append((item[0], item[1]))
        elif isinstance(item, str):
            pairs += _typed_list(item)
        else:
            raise InputError(f"expected names with their types, such as 'a b - room', found {quoted(repr(item))}")
    what = "a variable" if variable else "a name"
    found = [(name(each, what, variable), _types(types)) for each, types in limits.watch(pairs)]
    if capitals is not None:
        for (typed, _), (folded, _) in zip(pairs, found, strict=True):
            note_capitals(typed, folded, capitals)
    return found


def _typed_list(text: str) -> Iterator[tuple[str, list[str]]]:
    words = iter(re.findall(r"(?i)\(\s*either\b[^()]*\)|[^\s,]+", text))
    untyped = []
    for word in words:
        if word != "-":
            untyped.append(word)
            continue
        kind = next(words, "")
        yield from ((each, kind[1:-1].split()[1:] if kind[:1] == "(" else [kind]) for each in untyped)
        untyped = []
    yield from ((each, []) for each in untyped)


def _types(given: Any) -> Types:
    return tuple(dict.fromkeys([name(each, "a type") for each in several(() if given is None else given)])) or (OBJECT,)


def declared(pairs: list[tuple[str, Types]], types: Mapping[str, object]) -> list[tuple[str, Types]]:
    for kind in (kind for _, own in pairs for kind in own if kind not in types):
        raise InputError(unknown("type", kind, types, "declare it in `types`"))
    return pairs


def merged(pairs: Iterable[tuple[str, Types]]) -> dict[str, Types]:
    """A name that comes twice has the types of both."""
    found: dict[str, Types] = {}
    for each, own in pairs:
        found[each] = tuple(dict.fromkeys(found[each] + own)) if each in found else own
    return found


def parameters(given: Any, types: Mapping[str, object], taken: Collection[str] = ()) -> tuple[Parameter, ...]:
    found: dict[str, Parameter] = {}
    for variable, own in declared(typed_names(given, variable=True), types):
        if variable in found or variable in taken:
            raise InputError(f"the variable {quoted(variable)} is declared twice")
        found[variable] = Parameter(variable, own)
    if len(found) + len(taken) > MOST_VARIABLES:
        raise InputError(TOO_MANY_VARIABLES)
    return tuple(found.values())
