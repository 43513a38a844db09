"""What the delete relaxation says of an edit before anything is solved.

If a goal is out of reach even there, an edit can help only by letting something new happen.
"""

from collections.abc import Sequence

from strips.analysis.fixes.habits import Evidence
from strips.analysis.literals import Literal, predicates_in
from strips.analysis.mentions import GOAL, INIT, Edit, schemas
from strips.analysis.no_plan.unblocking import Roots
from strips.analysis.relaxation import RelaxedWorld
from strips.model.problem import Problem

MOST_LACKING = 300


class Prospects:
    def __init__(self, problem: Problem, relaxation: RelaxedWorld, roots: Roots) -> None:
        self.relaxation, self.schemas = relaxation, problem.memo(schemas)
        self.blocked = {name for goal in roots.blocked for name in predicates_in(goal)}
        self.stuck = {owner for owner, each in enumerate(self.schemas) if each.name and not relaxation.can_apply(each)}
        blockage = roots.blockage
        self.lacking: Sequence[Literal] = blockage.candidates[:MOST_LACKING] if blockage else ()
        self.enough = {each for each in self.lacking if blockage and blockage.is_enough(each)}
        self.wanted = set(blockage.options if blockage else ())
        self.root_kinds = {(atom.predicate, truth) for atom, truth in roots.facts}

    def is_relevant(self, edit: Edit) -> bool:
        """A cheap test that `may_help` implies."""
        _, owner, old, new = edit
        if not self.blocked:
            return True
        if owner == GOAL:
            return old is not None and old.atom.predicate in self.blocked
        if owner == INIT:
            return new is None or not self.relaxation.gives((new.atom, True))
        return bool(old and old.part) or (new is not None and owner not in self.stuck)

    def may_help(self, edit: Edit) -> bool:
        _, owner, _, new = edit
        if not self.blocked or owner < 0 or new is None or new.part:
            return True
        schema = self.schemas[owner]
        bound = {name for name, _ in schema.parameters}
        if any(term.startswith("?") and term not in bound for term in new.atom.args):
            return True
        return self.relaxation.can_apply(schema, unless=new.formula)

    def weigh(self, evidence: Evidence, edit: Edit) -> None:
        _, owner, old, new = edit
        mention = old if new is None or new.part else new
        if not self.blocked or mention is None:
            return
        truth = (mention.role in ("needs", "adds")) != (new is None and not mention.part)
        if owner == INIT:
            evidence["lacking"] = (mention.atom, truth) in self.wanted
            evidence["enough alone"] = (mention.atom, truth) in self.enough
        if owner != GOAL:
            evidence["of the first cause"] = (mention.atom.predicate, truth) in self.root_kinds
