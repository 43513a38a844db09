"""The English by which steps are told from remarks, and one plan from the next."""

import re

ARTICLES = frozenset("the a an".split())
PREPOSITIONS = frozenset("to from on onto into in inside at of off with by for over via using through".split())
FILLERS = ARTICLES | PREPOSITIONS | frozenset("and top back it its my our your".split())
# What may stand before a step's verb.
SEQUENCE = frozenset("then next finally lastly afterwards afterward subsequently second third secondly thirdly".split())
LEAD_INS = SEQUENCE | frozenset(
    "first firstly now and i we you ll will would should can must let lets s us please also just simply do execute"
    " perform apply action step , : - > |".split()
)
# A clause is a remark if it has one of the first, or starts with one of the second.
STATIVE = frozenset("is are was were isn aren has have had holds hold becomes remains cannot requires needs".split())
OPENERS = FILLERS | frozenset(
    """this that these those there here after before since because so as if when while once but however or all both each
    no not none nothing yes yet ok okay sure certainly great good hope thanks sorry note goal goals state result cost
    costs total length precondition preconditions effect effects adds deletes check verify done end start begin need
    want see think initial initially current currently final plan answer solution option optional valid true false
    already still also again thus therefore hence which what why how where one two three four five e i am don""".split()
)
MODALS = frozenset("must should can would".split())
REASONS = frozenset("because since so which as where while thereby thus until if".split())

# What a sentence says of the steps around it.
ONWARD, OPENS, BREAKS, RETRACTS, TITLE, EXPLAINS, STATE = (1 << bit for bit in range(7))
PLAN_NOUN = r"(?:plan|answer|solution|sequence|actions|steps|summary)"
CUES = {
    "onward": (ONWARD, rf"^(?:and )?(?:{'|'.join(sorted(SEQUENCE))}|after that|phase|stage|part)\b|continu|remaining"),
    "opens": (OPENS, r"^first(?:ly)?\b"),
    "other": (
        BREAKS | RETRACTS | TITLE,
        r"^or\b|alternativ|(?:option|attempt|candidate|approach|plan|solution) (?:\d|[b-e]\b)|instead\b"
        r"|(?:another|other|better|shorter|second|different|new) (?:way|plan|option|try|attempt|solution|approach)"
        rf"|(?:final|correct|corrected|revised|updated|complete|full) (?:\w+ )?{PLAN_NOUN}|correction\b",
    ),
    "retracts": (
        BREAKS | RETRACTS,
        r"wait\b|actually\b|oops|wrong\b|mistake|fail(?:s|ed)?\b|incorrect|invalid|revis|redo\b|reconsider|rethink"
        r"|start over|try again|(?:not|n t) work",
    ),
    "title": (BREAKS | TITLE, rf"{PLAN_NOUN}(?: is| are| would be| will be)?(?: as follows)?$|here (?:is|s|are)\b"),
    "breaks": (BREAKS, r"(?:plan|answer|solution|option|attempt)\b"),
    "explains": (
        EXPLAINS,
        r"expla[ni]|verif|validat|check|breakdown|walk-?through|trac(?:e|ing)\b|simulat|justif|rationale|reasoning"
        r"|why\b|how (?:it|this)\b|note\b|this plan\b|each (?:step|action)|analys",
    ),
    "state": (STATE, r"(?:state|goal|precondition|effect|fact|result|condition)s?\b"),
}
words_of = re.compile(r"\w++(?:[@-]++\w++)*+|[,:()|&]|(?<=[-=])>|(?<= )-(?= )").findall
_find_cues = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{cue})" for name, (_, cue) in CUES.items()) + ")").finditer


def cues_of(words: list[str], heading: bool) -> int:
    """A word such as "check" starts an explanation only in a heading, or after "let us"."""
    if not words:
        return 0
    cues = 0
    for found in _find_cues(" ".join([word for word in words if word[0].isalnum()])):
        cues |= CUES[found.lastgroup or ""][0]
    if cues & TITLE and words[-1] != ":" and (words[0] in ("no", "not") or "if" in words or "whether" in words):
        cues &= ~TITLE  # a plan that is only supposed
    if cues & EXPLAINS and (heading or "let" in words[:2] or len(words) == 1):
        return cues | BREAKS if cues & RETRACTS else (cues | BREAKS) & ~TITLE
    return cues & ~EXPLAINS
