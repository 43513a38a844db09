"""Plans in JSON or as Python's lists and dictionaries, rewritten as lines of text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from strips.grading.glossary import Glossary, squash

MOST_DEPTH = 12
UNREADABLE = "(unreadable)"  # an item of a plan is never skipped
PLAN_KEYS = "finalanswer finalplan answer plan solution actions steps actionsequence sequence output result".split()
ACTION_KEYS = "action actionname operator op name tool function type step".split()
ARGUMENT_KEYS = "args arguments parameters params objects".split()

_raw_decode = json.JSONDecoder(strict=False).raw_decode
_words = re.compile(r"[\w-]+").findall
_opening = re.compile(r"""[\[{](?=\s*+(?:["'{]|[\[(]\s*+["'\[{]))""").search
_token = re.compile(
    r"""(?x) \s*+ (?: (?P<plain> "(?:[^"\\]|\\.)*+" | : | -?\d[\d.e+-]{0,30} | true | false | null )
    | '(?P<quoted> (?:[^'\\\n]|\\.)*+ )'
    | (?P<opens> [\[({] ) | ,?\s*+ (?P<closes> [\])}] ) | (?P<comma> , ) | (?P<none> none ) | (?:\#|//).* )"""
).match


def as_lines(text: str, glossary: Glossary) -> str:
    """Whatever is no whole structure stays as it is. No character is scanned twice."""
    pieces: list[str] = []
    done = at = 0
    while opening := _opening(text, at):
        value, at = _scan(text, opening.start()) if at else _decode(text, opening.start())
        if lines := list(_lines(value, glossary)):
            pieces += text[done : opening.start()], *lines
            done = at
    return "\n".join([*pieces, text[done:]])


def _decode(text: str, at: int) -> tuple[object, int]:
    """Real JSON is read much faster. A failure costs a pass over the text, so only the first structure is tried."""
    if text.count("[") + text.count("{") <= MOST_DEPTH:
        with suppress(ValueError):
            return _raw_decode(text, at)
    return _scan(text, at)


def _scan(text: str, at: int) -> tuple[object, int]:
    """A structure's value, or None, and where the scan stopped."""
    tokens, depth = [], 0
    while (token := _token(text, at)) and depth <= MOST_DEPTH:
        at, kind = token.end(), token.lastgroup
        if kind == "quoted":
            tokens.append(json.dumps(token[kind].replace("\\n", "\n")))
        elif kind is not None:
            tokens.append({"(": "[", ")": "]", "none": "null"}.get(token[kind], token[kind]))
        depth += (kind == "opens") - (kind == "closes")
        if not depth:
            try:
                return json.loads("".join(tokens), strict=False), at
            except ValueError:
                break
    return None, at


def _lines(value: object, glossary: Glossary) -> Iterator[str]:
    if isinstance(value, dict):
        fields = {squash(key): each for key, each in value.items()}
        key = _first_key(PLAN_KEYS, fields)
        step = _step(value, glossary) if key is None or isinstance(fields[key], str) else None
        if step is not None and _is_known(step, glossary):
            yield step
        elif key is not None:
            yield from ("<plan>", *_plan(fields[key], glossary), "</plan>")
        elif all(map(_is_count, value)):
            yield from _plan(list(value.values()), glossary)
        elif step is not None and not fields.keys().isdisjoint(("action", "operator")):
            yield step
    elif isinstance(value, list):
        lines = list(_plan(value, glossary))
        yield from lines if any(_is_known(line, glossary) for line in lines) else ()


def _plan(value: object, glossary: Glossary) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from (line for line in _lines(value, glossary) if line not in ("<plan>", "</plan>"))
    elif isinstance(value, list) and _is_call(value, glossary):
        yield _call(value)
    elif isinstance(value, list):
        for item in value:
            step = _step(item, glossary)
            if step is None:  # a whole plan among several
                yield from ("another plan:", *_plan(item, glossary))
            else:
                yield step if step[:1].isdigit() or step.startswith("step") else f"- {step}"


def _step(item: object, glossary: Glossary) -> str | None:
    """An item of a plan as text. It is None only if the item is itself a plan."""
    if isinstance(item, list):
        return _call(item) if _is_call(item, glossary, known=False) else None
    if not isinstance(item, dict):
        return item if isinstance(item, str) else UNREADABLE
    fields = {squash(key): value for key, value in item.items()}
    key = _first_key(ACTION_KEYS, fields)
    if key is None:
        if not fields.keys().isdisjoint(PLAN_KEYS):
            return None
        if len(item) != 1:
            return UNREADABLE
        ((name, args),) = item.items()
        if _is_count(name):
            return _step(args, glossary)
        return _call([name, list(args.values()) if isinstance(args, dict) else args])
    name = fields[key]
    if not isinstance(name, str) or not (glossary.action(name) or name.replace("-", "_").isidentifier()):
        return _step(name, glossary)  # the whole step is there
    args = next((fields[key] for key in ARGUMENT_KEYS if key in fields), None)
    if args is None:
        args = {
            own: each
            for own, each in item.items()
            if squash(own) != key and isinstance(each, str) and glossary.object(each)
        }
    if isinstance(args, dict):
        args = glossary.in_order(glossary.action(name) or name, {own: str(each) for own, each in args.items()})
    return _call([name, args])


def _first_key(keys: list[str], fields: Mapping[str, object]) -> str | None:
    for key in keys:
        if key in fields and isinstance(fields[key], (str, list, dict)):
            return key
    return None


def _is_call(items: list[object], glossary: Glossary, known: bool = True) -> bool:
    """As `["walk", "a", "b"]` and `["walk", ["a", "b"]]` are, and `["rest", "rest"]` is not."""
    if not items or not isinstance(items[0], str) or not items[0].replace("-", "_").isidentifier():
        return False
    args = _flat(items[1:])
    if known:
        return bool(args and glossary.action(items[0]) and all(map(glossary.object, args)))
    return not any(" " in arg or "(" in arg or (glossary.action(arg) and not glossary.object(arg)) for arg in args)


def _call(items: list[object]) -> str:
    return f"({' '.join(_flat(items))})"


def _flat(items: list[object]) -> list[str]:
    return [str(each) for item in items for each in (item if isinstance(item, list) else [item])]


def _is_known(line: str, glossary: Glossary) -> bool:
    return any(word in glossary.verbs.phrases or glossary.action(word) for word in _words(line))


def _is_count(key: str) -> bool:
    return squash(key).removeprefix("step").isdigit()
