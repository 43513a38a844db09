"""Feeds the readers mutations of the project's own examples. Each must give a value or a well-formed `InputError`.

A problem that is read must also be written in both syntaxes, read back, and searched for a moment.
The long mode: python dev.py --checked python tests/fuzzing.py {pddl,notation,plans} CPU_SECONDS [FIRST_SEED]
"""

import pickle
import random
import re
import sys
import time
import traceback
from contextlib import suppress
from functools import cache, partial
from itertools import count
from pathlib import Path

import strips
from strips.syntax.python.values import to_facts, to_formula, to_step, to_steps

ROOT = Path(__file__).parent.parent
PIECES = re.compile(r"\s+|[\w?:-]+|.", re.DOTALL)
SPICE = [
    *"()?-:;,.#$=\"'[]`*\\/|&!~¬∧∨\n\r\t\0\x1a\x85\xa0\u200b\u2028\ufeff\ufffd\ud800İßé٣²",
    *"() (()) -> != 0 -1 2.5 1e99 1e999 1/0 nan ?x ?$1 and or not imply when forall exists either object".split(),
    *"number increase total-cost (total-cost) at start define domain problem minimize maximize preference".split(),
    *":types :constants :predicates :functions :derived :action :parameters :effect :init :goal :metric".split(),
    *"< <= >= > + += -= := *= ≥ assign decrease scale-up total-time ?duration #t end over all @a (/ 1 0)".split(),
    *":durative-action :duration :condition :length P: P&D: Minimize:".split(),
    *"|---| \\neg \\text{ {\\displaystyle } <br>".split(),
    *("Action\tPre\tEffects\n", "Action Description Pre Effects ", "\n```\n", "(at start ", "(over all "),
    *("Goal:", "Axioms:", "Objects:", "Cost:", "Delete:", "Action:", "true", "e\u0301", "step 1:", "```", "9" * 5000),
    *(
        "<think>",
        "</answer>",
        "[PLAN]",
        "\\boxed{",
        "Final plan:",
        ", then ",
        " instead",
        "Step 2:",
        "[0.001]",
        "1e-3:",
    ),
]
PLANS = [
    "0.000: (pick ant bolts store) [2.000]\n2.001: (move ant store lab) [6.667]\n8.669: (drop ant bolts lab) [1]\n",
    ";;;; Solution Found\n; Time 0.02\n0: (pick bee nuts store) [2]\n1.5: (move bee store office) [6]\n",
    "ff: found legal plan as follows\nstep 0: DRIVE VAN DEPOT STATION\n     1: REACH-GOAL\ntime spent: 0.0\n",
    "(load novels van depot n3 n2)\n(drive van depot station)\n; cost = 11 (general cost)\n",
    "0.000: (LOAD novels van depot n3 n2) [2.000]\n2.001: (drive van depot station) [9]\n",
    "Plan:\n```pddl\n1. `Load(Novels, Van, Depot, N3, N2)`  # first\n2) drive van depot station (9)\n```\n",
    "(and (at van depot) (not (exists (?p - parcel) (in ?p van))))",
    "(and (at start (at van depot)) (at end (increase (drive-time depot station) ?duration)))",
    "Drive-Time(Depot, Station) -= 2 * ?duration",
    "At(Van, Depot), not exists p: In(p, Van)",
    "(>= (/ (drive-time depot station) 2) (- 1.5)) (= (ride-time depot station) 3)",
    "(Drive-Time(Depot, Station) + 1) * 2 >= -3, Ride-Time(Depot, Station) = 3",
]


@cache
def samples(reader):
    if reader == "plans":
        texts = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("tests/grading/answers/*.txt"))]
        answers = [answer for text in texts for answer in re.split(r"(?m)^=== .*\n", text)[1:] if answer]
        return [(plan,) for plan in PLANS * (len(answers) // len(PLANS)) + answers]
    if reader == "notation":
        groups = [[path] for path in sorted([*ROOT.glob("examples/**/*.strips"), *ROOT.glob("tests/**/*.strips")])]
        manual = (ROOT / "docs/notation.md").read_text(encoding="utf-8")
        shown = [(text,) for text in re.findall(r"(?s)\.strips -->\n```text\n(.*?)```", manual)]
        return [(path.read_text(encoding="utf-8", errors="replace"),) for (path,) in groups] + 3 * shown
    domains = sorted([*ROOT.glob("tests/cases/*/domain.pddl"), *ROOT.glob("examples/*/domain.pddl")])
    groups = [[domain, domain.with_name("problem.pddl")] for domain in domains]
    return [tuple(path.read_text(encoding="utf-8", errors="replace") for path in group) for group in groups]


def span(pieces, chance):
    """A few pieces, or more often a whole bracketed group, so that many mutants get past the scanner."""
    start = chance.randrange(len(pieces))
    if chance.random() < 0.5 and "(" in pieces[start:]:
        start, depth = pieces.index("(", start), 0
        for stop in range(start, len(pieces)):
            depth += (pieces[stop] == "(") - (pieces[stop] == ")")
            if not depth:
                return slice(start, stop + 1)
    return slice(start, start + chance.choice((0, 1, 1, 1, 1, 2, 5, 1000)))


def mutate(text, donor, chance):
    pieces = PIECES.findall(text)
    for _ in range(chance.choice((1, 1, 1, 2, 3, 8))):
        pieces = pieces or [" "]
        place, word = span(pieces, chance), chance.choice(SPICE)
        old, source = pieces[place], chance.choice((pieces, PIECES.findall(donor)))
        depth = chance.choice((1, 1, 1, 2, 99, 150))
        pieces[place] = chance.choice(
            (
                [],
                [word],
                [" ", word, " ", *old],
                old * 2,
                source[span(source, chance)],
                source[span(source, chance)],
                ["(", word, " "] * depth + old + [")"] * depth,
                ["".join(old).swapcase()[chance.randrange(2) :]],
            )
        )
    return "".join(pieces)


def mutant(reader, seed):
    chance = random.Random(seed)
    texts, donor = list(chance.choice(samples(reader))), chance.choice(samples(reader))
    which = chance.randrange(len(texts))
    texts[which] = mutate(texts[which], donor[which], chance)
    return texts


def use_problem(*texts):
    problem = strips.parse(*texts)
    assert pickle.loads(pickle.dumps(problem)) == problem
    written = [strips.to_pddl(problem)]
    with suppress(strips.UnsupportedError):
        written.append([strips.to_notation(problem)])
    for texts in written:
        try:
            strips.parse(*texts)
        except strips.InputError as error:
            assert "nested too deeply" in str(error), error
    with suppress(strips.LimitReached):  # nested quantifiers, read rightly
        strips.validate(problem, [], time_limit=1)
    strips.solve(problem, work_limit=300_000, time_limit=1, threads=1)


@cache
def plan_uses():
    problem, timed = [
        strips.load(ROOT / "examples" / name / "domain.pddl", ROOT / "examples" / name / "problem.pddl")
        for name in ("delivery", "warehouse")
    ]
    graded = [timed, *map(strips.load, sorted(ROOT.glob("tests/grading/answers/*.strips")))]
    return (
        lambda text: strips.validate(problem, to_steps(text)),
        lambda text: strips.validate(timed, text),
        lambda text: strips.validate(timed, text, strict=False),
        to_step,
        lambda text: to_formula(problem, text),
        lambda text: to_facts(problem, text),
        lambda text: strips.revise(problem, metric=f"minimize {text}"),
        *[partial(with_action, problem, field) for field in ("pre", "effects", "duration", "cost")],
    ), graded


def with_action(problem, field, text):
    constants = {"van": "van", "depot": "place", "station": "place"}
    strips.revise(problem, constants=constants, actions=[strips.action("act", **{"duration": 1, field: text})])


def accepts(reader, seed):
    """Whether the mutant was read. Any outcome but that or a proper refusal raises."""
    texts, accepted = mutant(reader, seed), False
    uses, graded = plan_uses() if reader == "plans" else ([use_problem], [])
    for grade in [strips.grade(problem, *texts) for problem in graded]:  # which no text makes raise
        assert 0 <= grade.goals_met <= 1 and str(grade)
    for use in uses:
        try:
            use(*texts)
            accepted = True
        except strips.InputError as error:
            assert any(diagnostic.severity == "error" for diagnostic in error.diagnostics)
            assert all(0 <= each.column <= len(each.source) + 1 and str(each) for each in error.diagnostics)
    return accepted


def main(reader, seconds, first_seed="0"):
    deadline, accepted, faults = time.process_time() + float(seconds), 0, set()
    for tried in count():
        if time.process_time() > deadline:
            print(f"{reader}: {tried} mutants, {accepted} accepted, {len(faults)} kinds of fault")
            return len(faults)
        try:
            accepted += accepts(reader, int(first_seed) + tried)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            kind = frame.filename, frame.lineno, re.sub(r"'.*?'|\d+", "", str(error).partition("\n")[0])[:50]
            if kind not in faults:
                faults.add(kind)
                print(f"seed {int(first_seed) + tried}:", *traceback.format_exception(error, limit=-3), flush=True)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
