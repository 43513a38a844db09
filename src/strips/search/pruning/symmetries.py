"""Finds permutations of the facts that map operators to operators and the goal to itself.

Colour refinement gives facts that look alike one colour. To map one fact to another, each is singled
out in a colouring of its own, and both are refined until they differ only in facts that are alone in
their colours (after Darga, Sakallah and Markov, "Faster symmetry discovery using sparsity of symmetries",
2008). Colours are hashes and nothing backtracks, so that is only a guess; each guess is verified exactly.

The initial state need not map to itself. The mutexes must, since images of states are held to them too.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from strips.ground.mutexes.pairs import Pairs
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.pruning.roles import DELETERS
from strips.search.pruning.stubborn import operator_roles
from strips.search.randomness import mix
from strips.tables.arrays import flags, ints, words
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

GOLDEN = 0x9E3779B97F4A7C15
WORD = 0xFFFFFFFFFFFFFFFF
LOW_BITS = 0x7FFFFFFF
SMALL_GROUP = 48
MOST_ROUNDS = 50  # a long chain of facts would take a round for each


class Colouring:
    """Equal `hashes` mean the same in all colourings that took the same number of rounds."""

    def __init__(self, task: Task, roles: Rows, budget: Budget) -> None:
        self.task = task
        self.roles = roles
        self.budget = budget
        self.hashes = words(budget, task.fact_count)
        self.by_role = words(budget, 3 * task.fact_count)
        self.gathered = words(budget, 3 * task.fact_count)
        self.colour_count = 0

    def copy(self, source: Colouring) -> None:
        for fact in range(self.task.fact_count):
            self.hashes[fact] = source.hashes[fact]
        self.colour_count = source.colour_count

    def single_out(self, fact: int) -> None:
        self.hashes[fact] = mix(self.hashes[fact] ^ GOLDEN)
        self.colour_count += 1
        self.refine()

    def refine(self) -> None:
        for _ in range(MOST_ROUNDS):
            self.spread()
            count = len(set(self.hashes))
            self.budget.spend(3 * self.roles.size + 100 * self.task.fact_count)
            if count <= self.colour_count:
                return
            self.colour_count = count

    def spread(self) -> None:
        """Each fact takes in the operators that it has a role in, and each of those its cost and facts."""
        for role in range(3 * self.task.fact_count):
            self.by_role[role] = mix(mix(self.hashes[role // 3] ^ (role % 3 + 1)))
            self.gathered[role] = role % 3
        for operator in range(self.roles.count):
            code = self.task.cost.items[operator]
            for i in range(self.roles.starts.items[operator], self.roles.starts.items[operator + 1]):
                code = (code + self.by_role[self.roles.items[i]]) & WORD
            code = mix(code)
            for i in range(self.roles.starts.items[operator], self.roles.starts.items[operator + 1]):
                self.gathered[self.roles.items[i]] = (self.gathered[self.roles.items[i]] + code) & WORD
        for role in range(3 * self.task.fact_count):
            self.hashes[role // 3] = mix(mix(self.hashes[role // 3]) ^ self.gathered[role])


class Symmetries:
    """`generators` lists those found, each as a dict from the facts that it moves to their images.

    Each also has a row of `lowered`, the operators that it maps to earlier ones, with those in `lowered_to`.
    """

    safe_for = 0

    def __init__(self, task: Task, allowed: Pairs, budget: Budget) -> None:
        self.task = task
        self.allowed = allowed
        self.budget = budget
        self.generators: list[dict[int, int]] = []
        self.lowered, self.lowered_to = Rows(budget), Ints(budget)
        self.roles = self.roles_that_matter()
        self.is_goal = flags(budget, task.fact_count)
        for i in range(task.goal.size):
            self.is_goal[self.task.goal.items[i]] = True
        self.root = Colouring(task, self.roles, budget)
        self.left = Colouring(task, self.roles, budget)
        self.right = Colouring(task, self.roles, budget)
        self.image = ints(budget, task.fact_count)
        self.signature = Ints(budget)
        self.signatures = Interner(budget)
        self.operator_of = Ints(budget)  # for each signature

    def roles_that_matter(self) -> Rows:
        roles, kept = operator_roles(self.task, self.budget), Rows(self.budget)
        for operator in range(roles.count):
            for i in range(roles.starts.items[operator], roles.starts.items[operator + 1]):
                role = roles.items[i]
                if role % 3 != DELETERS or self.allowed.has(role // 3, role // 3):
                    kept.push(role)
            kept.end_row()
        return kept

    def search(self, work: int) -> Iterator[None]:
        """Try to map each fact to the next of its colour, unless the generators so far already do. It pauses often."""
        orbit = {fact: [fact] for fact in range(self.task.fact_count)}
        for cell in self.cells():
            for fact, target in pairwise(cell):
                if work > 0 and orbit[fact] is not orbit[target]:
                    stop = self.budget.work + work
                    moves = self.guess(fact, target, stop)
                    if moves and self.verify(moves):
                        self.generators.append(moves)
                        merge_orbits(orbit, moves)
                    work = stop - self.budget.work
                    yield
        # Swaps sort a state well. A longer cycle seldom makes it greater in one step, so a small group is listed whole.
        if any(moves[moves[fact]] != fact for moves in self.generators for fact in moves):
            for moves in products(self.generators, self.budget):
                if self.verify(moves):
                    self.generators.append(moves)
                yield

    def cells(self) -> list[list[int]]:
        """The colours with several facts. Small ones come first: their facts tend to name a single object."""
        for fact in range(self.task.fact_count):
            is_negation = self.task.negated.items[fact] >= 0
            self.root.hashes[fact] = self.is_goal[fact] + 2 * is_negation if self.allowed.has(fact, fact) else 4 + fact
        self.root.refine()
        cells: dict[int, list[int]] = {}
        for fact in range(self.task.fact_count):
            if self.task.negated.items[fact] < 0:
                cells.setdefault(self.root.hashes[fact], []).append(fact)
        self.budget.spend(300 * self.task.fact_count)
        return sorted([sorted(cell, key=self.task.atoms.row) for cell in cells.values() if len(cell) > 1], key=len)

    def guess(self, fact: int, target: int, stop: int) -> dict[int, int]:
        self.left.copy(self.root)
        self.right.copy(self.root)
        while self.budget.work <= stop:
            self.left.single_out(fact)
            self.right.single_out(target)
            sources, targets = self.strays(self.left, self.right), self.strays(self.right, self.left)
            if sources.keys() != targets.keys():
                break
            unclear = [code for code in sources if len(sources[code]) != 1 or len(targets[code]) != 1]
            if not unclear:
                return {sources[code][0]: targets[code][0] for code in sources}
            fact, target = sources[unclear[0]][0], targets[unclear[0]][0]
        return {}

    def strays(self, own: Colouring, other: Colouring) -> dict[int, list[int]]:
        """By colour, the facts that have another colour in `other`. The rest can stay where they are."""
        found: dict[int, list[int]] = {}
        for fact in range(self.task.fact_count):
            if own.hashes[fact] != other.hashes[fact]:
                self.budget.spend(150)
                found.setdefault(own.hashes[fact], []).append(fact)
        return found

    def verify(self, moves: dict[int, int]) -> bool:
        if not self.operator_of.size:
            self.list_signatures()
        self.set_image(moves)
        for fact in moves:
            if not self.maps_well(fact):
                return False
        self.budget.spend(3 * len(moves) * self.task.fact_count + self.roles.size)
        for operator in range(self.roles.count):
            image = self.image_of(operator) if self.is_moved(operator) else operator
            if image < 0:
                self.lowered.size = self.lowered_to.size = self.lowered.starts.items[self.lowered.count]
                return False
            if image < operator:
                self.lowered.push(operator)
                self.lowered_to.push(image)
        self.lowered.end_row()
        return True

    def maps_well(self, fact: int) -> bool:
        image = self.image[fact]
        for link in (self.task.negation, self.task.negated):
            partner = link.items[fact]
            if link.items[image] != (self.image[partner] if partner >= 0 else partner):
                return False
        for other in range(self.task.fact_count):
            if self.allowed.has(fact, other) != self.allowed.has(image, self.image[other]):
                return False
        return self.is_goal[fact] == self.is_goal[image]

    def list_signatures(self) -> None:
        self.set_image({})
        for operator in range(self.roles.count):
            self.sign(operator)
            if self.signatures.intern(self.signature) == self.operator_of.size:
                self.operator_of.push(operator)

    def set_image(self, moves: dict[int, int]) -> None:
        for fact in range(self.task.fact_count):
            self.image[fact] = fact
        for fact, image in moves.items():
            self.image[fact] = image

    def is_moved(self, operator: int) -> bool:
        for i in range(self.roles.starts.items[operator], self.roles.starts.items[operator + 1]):
            if self.image[self.roles.items[i] // 3] != self.roles.items[i] // 3:
                return True
        return False

    def image_of(self, operator: int) -> int:
        """The operator that `set_image` makes of this one, or -1."""
        self.sign(operator)
        number = self.signatures.find(self.signature)
        return self.operator_of.items[number] if number >= 0 else -1

    def sign(self, operator: int) -> None:
        """Describe the operator's image in `signature`: its roles in rising order, and then its cost."""
        self.signature.size = 0
        for i in range(self.roles.starts.items[operator], self.roles.starts.items[operator + 1]):
            role = 3 * self.image[self.roles.items[i] // 3] + self.roles.items[i] % 3
            hole = self.signature.size
            self.signature.push(role)
            while hole and self.signature.items[hole - 1] > role:
                self.signature.items[hole] = self.signature.items[hole - 1]
                hole -= 1
            self.signature.items[hole] = role
        self.signature.push(self.task.cost.items[operator] & LOW_BITS)
        self.signature.push(self.task.cost.items[operator] >> 31)
        self.budget.spend(30 + 12 * self.signature.size)


def products(generators: list[dict[int, int]], budget: Budget) -> list[dict[int, int]]:
    """The other elements of their group, but for the identity. None at all if the group is large."""
    elements = [{}, *generators]
    for first in elements:
        for second in generators:
            budget.spend(200 * (len(first) + len(second)))
            product = second | {fact: second.get(image, image) for fact, image in first.items()}
            product = {fact: image for fact, image in product.items() if fact != image}
            if product not in elements:
                elements.append(product)
            if len(elements) > SMALL_GROUP:
                return []
    return elements[1 + len(generators) :]


def merge_orbits(orbit: dict[int, list[int]], moves: dict[int, int]) -> None:
    for fact, image in moves.items():
        smaller, larger = sorted((orbit[fact], orbit[image]), key=len)
        if smaller is not larger:
            larger += smaller
            for member in smaller:
                orbit[member] = larger
