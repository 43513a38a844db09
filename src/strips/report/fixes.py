"""A fix in the user's own notation, with the line to change."""

import re

from strips.analysis.explanation import Fix, Revaluation
from strips.analysis.mentions import GOAL, INIT, Edit, Mention, schemas
from strips.errors import Diagnostic
from strips.model.expressions import format_number
from strips.model.formulas import TRUE
from strips.model.problem import EndEffect, Problem
from strips.model.walking import effects_of
from strips.report.wording import name_of_action
from strips.syntax.spelling import show

PARTS = {"precondition": "the precondition", "over_all": "the over-all condition", "at_end": "the end condition"}
EFFECTS = re.compile(r":effect\b|^[ \t*-]*(effects?|efectos?|add|del|post|añad|[ad]\s*:)", re.IGNORECASE | re.MULTILINE)
GOALS = re.compile(r"\(\s*:goal\b|^\W*(goal|objetivo|meta)", re.IGNORECASE | re.MULTILINE)


def worded_fix(problem: Problem, fix: Fix) -> Fix:
    if isinstance(edit := fix.edit, Revaluation):
        old = "" if edit.old is None else f" instead of {format_number(edit.old)}"
        text = f"Give {show(problem, edit.term)} the initial value {format_number(edit.new)}{old}"
        place = _place(problem, INIT, Mention("adds", edit.term))
    else:
        text, place = _text(problem, edit), _place(problem, edit.owner, edit.old)
    return fix._replace(text=text + f" ({place.file}:{place.line})" * bool(place.line), line=place.line)


def _text(problem: Problem, edit: Edit) -> str:
    kind, owner, old, new = edit
    mention = old or new
    assert mention is not None
    where, formula = _where(problem, owner, mention), show(problem, mention.formula)
    if old and new:
        verb = "Swap the arguments" if kind == "swap" else "Respell a name"
        return f"{verb} in {where}: write {show(problem, new.formula)} for {formula}"
    return f"Add {formula} to {where}" if new else f"Drop {formula} from {where}"


def _where(problem: Problem, owner: int, mention: Mention) -> str:
    if owner < 0:
        return "the initial state" if owner == INIT else "the goal"
    schema = problem.memo(schemas)[owner]
    if not schema.name:
        return f"the axiom for {show(problem, schema.effects[0].add[0])}"
    if mention.effect < 0:
        part = "the start condition" if schema.timing and mention.part == "precondition" else PARTS[mention.part]
    elif mention.part:
        part = "the condition of an effect"
    else:
        end = isinstance(effects_of(schema)[mention.effect], EndEffect)
        part = "the end effects" if end else "the start effects" if schema.timing else "the effects"
    condition = effects_of(schema)[mention.effect].condition if mention.change else TRUE
    when = f" when {show(problem, condition)}" * (condition != TRUE)
    return f"{part} of {name_of_action(problem, schema.name)}{when}"


def _place(problem: Problem, owner: int, old: Mention | None) -> Diagnostic:
    """The model knows where an action or the initial state begins. The atom is looked for in the text from there."""
    origin = problem.origin if owner < 0 else problem.memo(schemas)[owner].origin
    if origin is None or not origin.line:
        return Diagnostic("")
    text = re.sub(r"#.*" if problem.spelling else r";.*", "", getattr(origin, "text", ""))
    starts = [0, *[found.end() for found in re.finditer("\n", text)]]
    if origin.line > len(starts) or not text:
        return origin
    later = [each.origin.line for each in problem.domain.actions if each.origin and each.origin.line > origin.line]
    start, end = starts[origin.line - 1], starts[min(later) - 1] if later and owner >= 0 else len(text)
    if owner == GOAL:
        found = GOALS.search(text)
    else:
        found = EFFECTS.search(text, start, end) if owner >= 0 and not (old and old.part) else None
    start = found.end() if found else start
    if old is not None:
        words = re.findall(r"[^\s(),]+", show(problem, old.atom))
        pattern = r"(?<![\w-])" + r"[\s(,]+".join(map(re.escape, words)) + r"(?![\w-])"
        found = re.compile(pattern, re.IGNORECASE).search(text, start, end)
        start = found.start() if found else start
    return Diagnostic("", origin.file, text.count("\n", 0, start) + 1)
