"""Weighs every candidate edit by cheap signs, and has the planner try them from the likeliest down.

A search that ends without a verdict comes back later with more effort. An edit that gives a plan is weighed again
by whether that plan is a short cut.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from math import log1p
from operator import itemgetter

from strips.analysis.explanation import Fix, Revaluation
from strips.analysis.fixes.candidates import candidates
from strips.analysis.fixes.fact_signs import FactSigns
from strips.analysis.fixes.habits import Evidence, Habits
from strips.analysis.fixes.prospects import Prospects
from strips.analysis.fixes.schema_signs import SchemaSigns
from strips.analysis.fixes.weights import implausibility
from strips.analysis.mentions import GOAL, INIT, Edit, edited
from strips.analysis.no_plan.inquiry import Inquiry, is_exhausted
from strips.analysis.no_plan.subsets import first_of_each
from strips.limits import Status
from strips.limits.budget import Budget

MOST_FIXES, MOST_FOUND = 5, 10
WEIGHING_WORK, TRYING_WORK = 250_000_000, 400_000_000
EDIT_WORK, MENTION_WORK = 30_000, 30_000  # to weigh an edit; to make a model ready for grounding
FIRST_EFFORT, EFFORT_GROWTH, RETRY_PENALTY = 6_000_000, 5, 1.5
AMPLE_STEPS, AMPLE_ACTIONS = 7, 4  # such a plan is no short cut, and a detour is no merit
FAILURE_PENALTY = 0.1
SAME_THEME_MARGIN = 2
MARGIN = 4  # how much worse than the third best fix an edit may look before it is tried


class Fixer:
    def __init__(self, inquiry: Inquiry, prospects: Prospects, revaluations: Iterable[Fix] = ()) -> None:
        self.inquiry = inquiry
        self.prospects = prospects
        self.budget = Budget(inquiry.budget.limits)
        self.habits = Habits(inquiry.problem, self.budget)
        self.found: list[tuple[float, Fix]] = []
        for fix in revaluations:
            self.keep(fix, defaultdict(float, revalue=1))

    def fixes(self) -> tuple[Fix, ...]:
        """The best so far. Further facts of one predicate would say the same again."""

        def point(fix: Fix) -> object:
            return _theme(fix.edit) if isinstance(fix.edit, Edit) and _kind(fix.edit) == "add fact" else fix.edit

        return tuple(first_of_each([fix for _, fix in sorted(self.found, key=itemgetter(0))], point))[:MOST_FIXES]

    def search(self) -> None:
        grounding = self.prospects.relaxation.grounding_work
        overhead = MENTION_WORK * sum(len(each) for owner, each in self.habits.mentions.items() if owner >= 0)
        weighed = list(self.weighed())
        first = FIRST_EFFORT + 3 * grounding
        queue = [(implausibility(signs), place, first, 0) for place, (_, signs) in enumerate(weighed)]
        heapify(queue)
        end = self.budget.work + TRYING_WORK + 20 * grounding
        scores: dict[object, float] = {}  # before solving, of the themes that have a fix
        failures: Counter[object] = Counter()
        while queue and self.budget.work < end and len(scores) < MOST_FOUND:
            score, place, effort, counted = heappop(queue)
            edit, signs = weighed[place]
            theme = _theme(edit)
            if len(scores) >= 3 and score > sorted(scores.values())[2] + MARGIN:
                return
            if failures[theme] > counted:  # or a hundred alike that all fail would use up the work
                heappush(queue, (score + FAILURE_PENALTY * (failures[theme] - counted), place, effort, failures[theme]))
            elif score <= scores.get(theme, score) + SAME_THEME_MARGIN and self.prospects.may_help(edit):
                variant = edited(self.inquiry.problem, edit)
                result = self.inquiry.attempt(variant, effort)
                self.budget.spend(overhead + int(result.stats["work"]))
                if result.plan:  # a goal that holds at once is not what was meant
                    self.keep(Fix(edit, variant, result.plan), signs)
                    scores.setdefault(theme, score)
                elif result.status is Status.NOT_FOUND and not is_exhausted(result, effort):
                    heappush(queue, (score + RETRY_PENALTY, place, effort * EFFORT_GROWTH, counted))
                else:
                    failures[theme] += 1

    def weighed(self) -> Iterator[tuple[Edit, Evidence]]:
        habits, seen = self.habits, set()
        facts, schemas = FactSigns(habits), SchemaSigns(habits)
        end = self.budget.work + WEIGHING_WORK + 2 * EDIT_WORK * len(habits.problem.objects)
        for edit in candidates(habits, facts, self.prospects.lacking):
            self.budget.spend(EDIT_WORK // 10)
            if self.budget.work > end:
                return
            if edit in seen or not self.prospects.is_relevant(edit):
                continue
            seen.add(edit)
            self.budget.spend(EDIT_WORK + (0 if edit.owner < 0 else EDIT_WORK // 10 * len(habits.mentions[edit.owner])))
            signs: Evidence = defaultdict(float, {_kind(edit): 1})
            habits.weigh_usage(signs, *edit[1:])
            (facts if edit.owner < 0 else schemas).weigh(signs, edit)
            self.prospects.weigh(signs, edit)
            if edit.kind == "respell" and edit.old and edit.new:
                habits.weigh_spelling(signs, edit.old.atom, edit.new.atom)
            yield edit, signs

    def keep(self, fix: Fix, signs: Evidence) -> None:
        signs["plan length"] = log1p(min(len(fix.plan), AMPLE_STEPS))
        signs["actions used"] = log1p(min(len({step.action for step in fix.plan}), AMPLE_ACTIONS))
        self.found.append((implausibility(signs), fix))


def _kind(edit: Edit) -> str:
    mention = edit.old or edit.new
    assert mention is not None
    what = {INIT: "fact", GOAL: "goal"}.get(edit.owner, "condition" if mention.part else mention.role)
    return "respell" if edit.kind == "respell" else f"{edit.kind} {what}"


def _theme(edit: Edit | Revaluation) -> object:
    if isinstance(edit, Revaluation):
        return edit.term
    mention = edit.old or edit.new
    return _kind(edit), edit.owner, mention and mention.atom.predicate
