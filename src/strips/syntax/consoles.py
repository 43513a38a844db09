"""Where the plan is in a planner's console output: that of FF, Fast Downward, POPF, OPTIC or ENHSP.

Only the text before and after the plan is left out. Whatever stands between its steps is still read.
"""

import re

from strips.errors import Diagnostic, InputError
from strips.syntax.source import Source

# An anytime planner announces several plans, and the last is its best.
ANNOUNCEMENT = r"""(?xm)
    (?P<numbered> found[ ]legal[ ]plan[ ]as[ ]follows | The[ ]empty[ ]plan[ ]solves[ ]it
      | ;;;;[ ]Solution[ ]Found | ^;[ ]Plan[ ]found[ ]with[ ]metric | ^Found[ ]Plan: ) .*
  | ^(?:\[t=[^\]\n]*\][ ])? Plan[ ]length:[ ](?P<length>\d{1,9})[ ]step\(s\)\.
"""
BANNER = r"(?m)^ff: parsing |^INFO +Running (?:translator|search)|^\[t=[\d.e-]+s, \d+ KB\]|^Number of literals: "
NUMBERED_STEP = r"(?m)^[ \t]*(?:step[ \t]*)?\d+(?:\.\d+)?:[ \t]*\(?[^\W\d].*"
FF_GOAL_STEP = r"(?:step)?[ \t]*\d+: REACH-GOAL\s*"  # its own, for a goal with a disjunction


def plan_span(source: Source) -> tuple[int, int]:
    """The offsets between which the plan is. Any other text is a plan from end to end."""
    text = source.text
    announcements = list(re.finditer(ANNOUNCEMENT, text))
    if not announcements:
        if re.search(BANNER, text):
            raise InputError([Diagnostic("this is a planner's output, but it has no plan in it", source.file)])
        return 0, len(text)
    last = announcements[-1]
    if last["length"]:  # Fast Downward counts the steps after it has printed them
        lines = text[: last.start()].rsplit("\n", int(last["length"]) + 1)
        return len(lines[0]) if len(lines) > int(last["length"]) + 1 else 0, last.start()
    stop = last.end()
    for step in re.compile(NUMBERED_STEP).finditer(text, last.end()):
        if not re.fullmatch(FF_GOAL_STEP, step[0]):
            stop = step.end()
    if stop == last.end() and last[0].startswith("; "):  # a comment in a plan file of another form
        return 0, len(text)
    return last.end(), stop
