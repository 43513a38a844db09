"""What a step holds on to while it runs. Two steps interfere if one changes what the other needs or changes back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from strips.analysis.footprints import binding_of
from strips.analysis.literals import Literal, bind, required
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.walking import effects_of
from strips.model.world import World


class Claim(NamedTuple):
    needs: Iterable[Literal]
    writes: Iterable[Literal]


class Claims:
    """Those of all the steps that run."""

    def __init__(self) -> None:
        self.needs: Counter[Literal] = Counter()
        self.writes: Counter[Literal] = Counter()

    def add(self, claim: Claim, times: int = 1) -> None:
        for literal in claim.needs:
            self.needs[literal] += times
        for literal in claim.writes:
            self.writes[literal] += times

    def allow(self, claim: Claim) -> bool:
        undone = [(atom, not truth) for atom, truth in claim.writes]
        spoilt = [(atom, not truth) for atom, truth in claim.needs]
        return not any(map(self.needs.get, undone)) and not any(map(self.writes.get, undone + spoilt))


def stated_claim(world: World, step: Step) -> Claim:
    """The literals that the step's action names outside quantifiers, at its start or its end."""
    needs, writes = [], []
    for action in world.actions(step):
        binding = binding_of(action, step)
        needs += [(bind(atom, binding), truth) for atom, truth in required(action.precondition)]
        for effect in [each for each in effects_of(action) if not each.parameters]:
            writes += [(bind(atom, binding), False) for atom in effect.delete]
            writes += [(bind(atom, binding), True) for atom in effect.add]
    return Claim(needs, writes)


def locks(world: World, step: Step) -> list[Atom]:
    """What the step both adds and deletes, such as a tool that it takes and returns. No state shows that."""
    writes = dict.fromkeys(stated_claim(world, step).writes)
    return [atom for atom, truth in writes if truth and (atom, False) in writes]
