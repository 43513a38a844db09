"""Where a domain and a problem are when they do not come in a file each: in Markdown, in one file, or side by side."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import suppress

from strips.errors import Diagnostic, InputError
from strips.limits.budget import Budget
from strips.syntax.source import Source, read_source

Listing = Callable[[str], dict[str, list[str]]]  # `files_in`, which a caller with many problems may cache

_FENCED = r"(?m)^[ \t]*+(`{3,}+|~{3,}+)[^\n`]*+\n(?P<code>(?:(?![ \t]*+\1).*+\n?)*+)(?:[ \t]*+\1)?"
_START = r"(?i)(?:\s|;.*)*+\(\s*+define\b"
_DEFINITION = r"(?i);.*|\(\s*+define(?:\s|;.*)*+\(\s*+(?P<kind>domain|problem)(?:\s|;.*)++(?P<name>[^\s();]+)"
_DOMAIN_NAME = r"(?i);.*|\(\s*+:domain\s++(?P<name>[^\s();]+)"


def definitions(source: Source) -> list[tuple[str, int, int]]:
    """The kind and span of each definition in a PDDL text, or in the code fences of any other."""
    text = source.text
    found: list[tuple[str, int, int]] = []
    starts_pddl = re.compile(_START).match
    blocks = [(0, len(text))] if starts_pddl(text) else [fence.span("code") for fence in re.finditer(_FENCED, text)]
    for start, end in blocks:
        if starts_pddl(text, start, end):
            heads = [head for head in re.compile(_DEFINITION).finditer(text, start, end) if head["kind"]]
            cuts = [start, *[head.start() for head in heads[1:]], end]
            kinds = [head["kind"].lower() for head in heads] or ["domain"]  # whose reader says what is wrong
            found += zip(kinds, cuts, cuts[1:], strict=False)
    return found


def lacks_domain(source: Source) -> bool:
    return [kind for kind, _, _ in definitions(source)] == ["problem"]


def definition(source: Source, kind: str) -> Source:
    """The source with only its domain, or only its problem, to be read. As it is if it has none."""
    found = definitions(source)
    spans = [(start, end) for own, start, end in found if own == kind] or [span[1:] for span in found[:1]]
    if len(spans) > 1 and any(own == kind for own, _, _ in found):
        raise InputError([source.diagnostic(f"a second {kind} in this file; keep the one that you mean", spans[1][0])])
    return source.part(*spans[0]) if spans else source


def files_in(folder: str) -> dict[str, list[str]]:
    """The names in a folder, by their lower case."""
    files: dict[str, list[str]] = {}
    with suppress(OSError):
        for file in os.listdir(folder or os.curdir):
            files.setdefault(file.lower(), []).append(file)
    return files


def domain_beside(problem: Source, budget: Budget, listed: Listing = files_in) -> Source:
    """The one file with a usual name for this problem's domain, in its folder or else in the one above."""
    name = next((found["name"].lower() for found in re.finditer(_DOMAIN_NAME, problem.text) if found["name"]), "")
    folder, base = os.path.split(problem.file)
    for place in (folder, os.path.normpath(os.path.join(folder, os.pardir))) if os.path.isfile(problem.file) else ():
        sources = [read_source(path, budget) for path in _usual_files(place, base, name, listed)]
        domains = {source.text: source for source in sources if _domain_names(source)}.values()
        named = [source for source in domains if name in _domain_names(source)]
        fitting = named or (list(domains) if place == folder else [])
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            files = " or ".join([source.file for source in fitting])
            raise InputError([Diagnostic(f"this problem's domain could be {files}; give it first", problem.file)])
    message = "this is a PDDL problem, and no domain.pddl is beside it; give the domain first, then the problem"
    raise InputError([Diagnostic(message, problem.file)])


def _usual_files(folder: str, base: str, name: str, listed: Listing) -> list[str]:
    stem, suffix = os.path.splitext(base.lower())
    stems = {"domain", "dominio", name, re.sub("problema?|prob", "domain", stem), stem.replace("problema", "dominio")}
    for own in (stem, re.split("[-_.]", stem)[0], name):
        stems.update(*[(f"{own}{joint}domain", f"domain{joint}{own}") for joint in ("-", "_", ".", "")])
    usual = {each + ending for each in stems for ending in (suffix, ".pddl")}
    present = listed(folder)
    files = sorted([file for each in usual for file in present.get(each, ())])
    return [path for file in files if os.path.isfile(path := os.path.join(folder, file))]


def _domain_names(source: Source) -> list[str]:
    heads = re.finditer(_DEFINITION, source.text)
    return [head["name"].lower() for head in heads if (head["kind"] or "").lower() == "domain"]
