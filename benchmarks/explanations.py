"""Seeds faults into solvable tasks, and counts how often `explain` proposes the edit that undoes them.

python benchmarks/explanations.py SUITE.tsv [--faults N] [--seed S] [--part tuning|held-out] [--fit]

The tasks are the suite's and the examples. The kinds of fault take turns: a dropped fact, a dropped effect, a
needless effect, a needless precondition, swapped arguments and a misspelt name. Those that leave the task provably
unsolvable count. A fix is right if it gives back the model as it was. Where a forgotten fact changes during a plan,
nothing shows what it was, so one that differs in a single argument is right too.
With --fit it prints the weights of the score that suit these faults best. --part splits the tasks in two, to
fit on one part and judge on the other. The present weights have seen all of small.tsv, though with other faults.
"""

import argparse
import random
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import process_time

import strips
from strips import And, Atom, Status
from strips.analysis.fixes.search import Fixer
from strips.analysis.fixes.weights import WEIGHTS
from strips.analysis.mentions import GOAL, INIT, Edit, Mention, conditions, edited, mentions, schemas
from strips.model.features import changing_predicates

EASY = 200_000_000  # the work within which a task must be solved
PROVABLE = 20_000_000  # and a damaged one shown to have no plan
TRIES = 12  # to find a fault of one kind that leaves no plan
EXAMPLES = Path(__file__).parents[1] / "examples"


def places(problem):
    """Each mention with its owner."""
    found = [
        (owner, each) for owner in range(len(problem.domain.actions)) for each in mentions(problem.memo(schemas)[owner])
    ]
    found += [(GOAL, each) for each in conditions(problem.goal, "goal")]
    found += [(INIT, Mention("adds", atom)) for atom in problem.init]
    return [(owner, each) for owner, each in found if each.atom.predicate != "="]


def draw(problem, rng, wanted):
    """The initial state is one place of three, however long it is, and its predicates have equal chances."""
    found = [(owner, each) for owner, each in places(problem) if wanted(owner, each)]
    facts, others = [each for each in found if each[0] == INIT], [each for each in found if each[0] != INIT]
    if facts and (not others or rng.random() < 1 / 3):
        predicate = rng.choice(sorted({each.atom.predicate for _, each in facts}))
        return rng.choice([each for each in facts if each[1].atom.predicate == predicate])
    return rng.choice(others)


def some_atom(problem, owner, rng):
    """Over the action's parameters, or one that the action mentions already."""
    schema = problem.memo(schemas)[owner]
    if rng.random() < 0.3:
        return rng.choice([each.atom for each in mentions(schema) if each.atom.predicate != "="])
    name = rng.choice(sorted(problem.domain.predicates))
    return Atom(
        name, tuple(rng.sample([each.name for each in schema.parameters], len(problem.domain.predicates[name])))
    )


def dropped_fact(problem, rng):
    return edited(problem, Edit("drop", *draw(problem, rng, lambda owner, _: owner == INIT), None))


def dropped_effect(problem, rng):
    return edited(problem, Edit("drop", *draw(problem, rng, lambda owner, each: owner >= 0 and each.change), None))


def needless_effect(problem, rng):
    owner = rng.randrange(len(problem.domain.actions))
    last = len(problem.memo(schemas)[owner].effects) - 1
    effect = Mention(rng.choice(["adds", "deletes", "deletes"]), some_atom(problem, owner, rng), "", last)
    return edited(problem, Edit("add", owner, None, effect))


def needless_precondition(problem, rng):
    actions = list(problem.domain.actions)
    owner = rng.randrange(len(actions))
    atom = some_atom(problem, owner, rng)
    condition = And((actions[owner].precondition, strips.Not(atom) if rng.random() < 0.25 else atom))
    actions[owner] = actions[owner].replace(precondition=condition)
    return problem.replace(domain=problem.domain.replace(actions=tuple(actions)))


def swapped_arguments(problem, rng):
    owner, mention = draw(problem, rng, lambda _, each: len(each.atom.args) > 1)
    args = list(mention.atom.args)
    first, second = rng.sample(range(len(args)), 2)
    args[first], args[second] = args[second], args[first]
    return edited(problem, Edit("swap", owner, mention, mention._replace(atom=mention.atom._replace(args=tuple(args)))))


def misspelt_name(problem, rng):
    """The new name is declared, as textbook notation would do."""
    owner, mention = draw(problem, rng, lambda *_: True)
    words = [mention.atom.predicate, *mention.atom.args]
    place = rng.choice([place for place, word in enumerate(words) if word[0] != "?"])
    name, at = words[place], rng.randrange(1, len(words[place]))
    slips = name[:at] + name[at + 1 :], name[: at + 1] + name[at:], name[:at] + "e" + name[at + 1 :]
    words[place] = typo = rng.choice([*slips, name[:at] + name[at : at + 2][::-1] + name[at + 2 :]])
    if typo in problem.objects or typo in problem.domain.predicates:
        return problem
    if place:
        problem = problem.replace(objects={**problem.objects, typo: problem.objects[name]})
    else:
        predicates = {**problem.domain.predicates, typo: problem.domain.predicates[name]}
        problem = problem.replace(domain=problem.domain.replace(predicates=predicates))
    return edited(problem, Edit("respell", owner, mention, mention._replace(atom=Atom(words[0], tuple(words[1:])))))


FAULTS = dropped_fact, dropped_effect, needless_effect, needless_precondition, swapped_arguments, misspelt_name


def content(problem):
    return {(owner, each.role, each.atom) for owner, each in places(problem)}


def is_right(fixed, original):
    extra, lacking = content(fixed) - content(original), content(original) - content(fixed)
    if len(extra) == len(lacking) == 1:
        (owner, _, given), (other, _, meant) = *extra, *lacking
        if owner == other == INIT and given.predicate == meant.predicate in changing_predicates(original.domain):
            return sum(a != b for a, b in zip(given.args, meant.args, strict=True)) == 1
    return not extra and not lacking


def damaged(problem, count, rng):
    seen = [content(problem)]
    for fault in islice(cycle(FAULTS), count):
        for _ in range(TRIES):
            try:
                variant = strips.revise(fault(problem, rng).replace())
                if content(variant) not in seen:
                    seen.append(content(variant))
                    if strips.solve(variant, work_limit=PROVABLE, threads=1).status is Status.UNSOLVABLE:
                        yield fault.__name__.replace("_", " "), variant
                        break
            except (IndexError, ValueError):  # no such place in this model, or a fault that the reader would catch
                pass


def tasks(suite, part):
    files = [[suite.parent / name for name in line.split("\t")] for line in suite.read_text().splitlines()]
    tuning = [paths for number, paths in enumerate(files) if number % 3 != 2]
    tuning += [[EXAMPLES / f"{name}.strips"] for name in ("monkey", "mono", "shakey", "sussman")]
    files += [[path] for path in sorted(EXAMPLES.glob("*.strips"))] + [sorted(EXAMPLES.glob("delivery/*.pddl"))]
    for paths in files:
        if part in (None, "tuning" if paths in tuning else "held-out"):
            problem = strips.load(*paths)
            if strips.solve(problem, work_limit=EASY, threads=1):
                yield f"{paths[-1].parent.name}/{paths[-1].name}", problem


def record_choices(choices):
    """Has each search for fixes leave its edits with their signs: all that were weighed, and those that gave a plan."""
    weighed, keep = Fixer.weighed, Fixer.keep

    def weigh_all(fixer):
        pairs = list(weighed(fixer))
        choices[:] = [(edit, dict(signs)) for edit, signs in pairs], []
        return pairs

    def keep_one(fixer, fix, signs):
        keep(fixer, fix, signs)
        if choices and isinstance(fix.edit, Edit):
            choices[1].append((fix.edit, signs))

    Fixer.weighed, Fixer.keep = weigh_all, keep_one


def fitted(cases, pull=3):
    """A conditional logit model by Newton's method, pulled towards the present weights."""
    import numpy as np

    weights = present = np.array([*WEIGHTS.values()])
    tables = [np.array([[signs.get(name, 0) for name in WEIGHTS] for signs, _ in case]) for case in cases]
    for _ in range(8):
        slope, bend = pull * (weights - present), pull * np.eye(len(weights))
        for table, case in zip(tables, cases, strict=True):
            odds = np.exp(-(table @ weights))
            chances, right = odds / odds.sum(), odds * [right for _, right in case]
            slope += table.T @ (right / right.sum() - chances)
            bend += (table.T * chances) @ table - np.outer(chances @ table, chances @ table)
        weights = weights - np.linalg.solve(bend, slope)
    return dict(zip(WEIGHTS, weights.round(1).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--faults", type=int, default=6, help="for each task (default: 6)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--part", choices=["tuning", "held-out"])
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    counts, seconds, choices, cases = Counter(), [], [], []
    if arguments.fit:
        record_choices(choices)
    for name, problem in tasks(arguments.suite, arguments.part):
        for kind, variant in damaged(problem, arguments.faults, random.Random(f"{arguments.seed} {name}")):
            started = process_time()
            fixes = strips.explain(variant).fixes
            seconds.append(process_time() - started)
            rank = next((rank for rank, fix in enumerate(fixes, 1) if is_right(fix.problem, problem)), 99)
            if rank < 99:
                cases += [[(signs, edit == fixes[rank - 1].edit) for edit, signs in each] for each in choices]
            for key in kind, "all":
                counts.update({(key, "faults"): 1, (key, "first"): rank == 1, (key, "three"): rank <= 3})
            if rank > 3 or seconds[-1] > 1:
                fault = ", ".join(f"{role} {atom}" for _, role, atom in content(variant) ^ content(problem))
                print(
                    f"{name}: {kind}: {fault}: {'missed' if rank > 3 else 'found'} in {seconds[-1]:.1f} s", flush=True
                )
    for kind in sorted({kind for kind, _ in counts}, reverse=True):
        total = counts[kind, "faults"]
        first, three = counts[kind, "first"] / total, counts[kind, "three"] / total
        print(f"{kind:22}{total:5} faults, first {first:4.0%}, among three {three:4.0%}")
    quick = sum(each <= 1 for each in seconds) / len(seconds)
    print(f"CPU seconds: median {median(seconds):.2f}, most {max(seconds):.2f}; {quick:.0%} within a second")
    if arguments.fit:
        print(fitted(cases))


if __name__ == "__main__":
    main()
