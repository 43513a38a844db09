"""Enumerates the answers to a query by nested loops over indexes, one answer at a time.

Each literal is tested as soon as its variables are bound. Projection comes early: when a variable has served
its purpose, bindings that agree on all the others are followed only once, and one witness is enough for the
variables that are bound after the last output. An answer may still come more than once.
"""

from __future__ import annotations

from strips.ground.conditions import Literal, Query
from strips.ground.markers import EQUALITY
from strips.ground.ordering import Window, best_order
from strips.ground.relations import Index, empty
from strips.ground.scope import JoinScope
from strips.tables.interner import Interner

DRIFT = 4  # the factor by which a window may grow or shrink before the order is chosen anew


class Level:
    """One loop: it binds `slots` to the `columns` of the rows that agree with the slots in `key`."""

    index: Index  # if there is a key
    seen: Interner  # if it projects: the objects that the slots in `live` have held

    def __init__(self, scope: JoinScope, window: Window, unbound: set[int]) -> None:
        self.window = window
        terms = self.window.literal.slots
        self.columns = tuple([column for column in range(len(terms)) if terms[column] in unbound])
        self.slots = tuple([slot for slot in terms if slot in unbound])
        self.key = tuple([slot for slot in terms if slot not in unbound])
        if self.key:
            keyed = tuple([column for column in range(len(terms)) if terms[column] not in unbound])
            self.index = scope.index(self.window.relation, keyed)
        self.repeats = len(self.slots) > 1 and len(set(self.slots)) < len(self.slots)
        self.tests: list[Window] = []
        self.projects = False
        self.live: tuple[int, ...] = ()
        self.row = 0


class Join:
    """Call `start`, then `advance` until it fails. Each answer is left in the scope's binding."""

    def __init__(self, scope: JoinScope, query: Query, windows: list[Window]) -> None:
        self.scope = scope
        self.query = query
        self.windows = windows
        self.sizes: list[int] = []  # of the windows when the order was chosen
        self.levels: list[Level] = []
        self.depth = -1
        self.last_output = 0

    def start(self) -> None:
        self.depth = -1
        stale = not self.levels
        for i in range(len(self.windows)):
            window = self.windows[i]
            size = window.high - window.low
            if size == 0 and not window.literal.negated:
                return
            if not stale:
                planned = self.sizes[i]
                stale = size > DRIFT * (planned + DRIFT) or planned > DRIFT * (size + DRIFT)
        if stale:
            self.plan()
        for level in self.levels:
            if level.key:
                level.index.catch_up(level.window.high, self.scope.key)
            if level.projects:
                empty(level.seen)
        self.depth = 0
        self.open(self.levels[0])

    def start_afresh(self) -> None:
        """Start on all that the relations hold now."""
        for window in self.windows:
            window.high = window.relation.count
        self.start()

    def advance(self) -> bool:
        while self.depth >= 0:
            if not self.bind_next(self.levels[self.depth]):
                self.depth -= 1
            elif self.depth == len(self.levels) - 1:
                self.depth = self.last_output
                return True
            else:
                self.depth += 1
                self.open(self.levels[self.depth])
        return False

    def open(self, level: Level) -> None:
        if level.key:
            self.scope.load(level.key)
            level.row = level.index.first(self.scope.key)
        else:
            level.row = level.window.high - 1
        self.scope.budget.spend(15)

    def bind_next(self, level: Level) -> bool:
        while level.row >= level.window.low:
            row = level.row
            level.row = level.index.older.items[row] if level.key else row - 1
            self.scope.budget.spend(8)
            if row < level.window.high and self.bind(level, row) and self.passes(level):
                return True
        return False

    def bind(self, level: Level, row: int) -> bool:
        for i in range(len(level.slots)):
            slot = level.slots[i]
            value = level.window.relation.item(row, level.columns[i])
            if not self.scope.fits(slot, value):
                return False
            self.scope.binding[slot] = value
        return not level.repeats or self.scope.find(level.window.literal) == row

    def passes(self, level: Level) -> bool:
        for test in level.tests:
            self.scope.budget.work += 15
            row = self.scope.find(test.literal)
            if (row >= 0) if test.literal.negated else not test.low <= row < test.high:
                return False
        if not level.projects:
            return True
        self.scope.budget.work += 30
        self.scope.key.reserve(len(level.live))
        self.scope.load(level.live)
        known = level.seen.count
        return level.seen.intern(self.scope.key) == known

    def plan(self) -> None:
        scope = self.scope
        scope.budget.spend(500 + 300 * len(self.windows))
        self.sizes = []
        sources = []
        unlisted = set(self.query.variables)
        for window in self.windows:
            self.sizes.append(window.high - window.low)
            if not window.literal.negated:
                sources.append(window)
                unlisted.difference_update(window.literal.slots)
        for slot in self.query.variables:
            if slot in unlisted:
                sources.append(Window(Literal(-1, (slot,), False, True), scope.type_relation(slot)))
        root = Window(Literal(-1, (), False, True), scope.unit)
        self.arrange([root, *best_order(scope, sources, self.query.variables)])
        if len(self.query.outputs) < len(self.query.variables):
            self.project()

    def arrange(self, order: list[Window]) -> None:
        self.levels = []
        self.last_output = 0
        unbound = set(self.query.variables)
        untested = self.windows
        for source in order:
            level = Level(self.scope, source, unbound)
            unbound.difference_update(level.slots)
            later: list[Window] = []
            for window in untested:
                if window is not source:
                    (level.tests if unbound.isdisjoint(window.literal.slots) else later).append(window)
            untested = later
            for slot in level.slots:
                if slot in self.query.outputs:
                    self.last_output = len(self.levels)
            self.levels.append(level)

    def project(self) -> None:
        """Find the levels after which some variable is never read again."""
        last_use = dict.fromkeys(self.query.variables, 0)
        for depth in range(len(self.levels)):
            level = self.levels[depth]
            for window in [level.window, *level.tests]:
                for slot in window.literal.slots:
                    if slot in last_use:
                        last_use[slot] = len(self.levels) if slot in self.query.outputs else depth
        live: tuple[int, ...] = ()
        for depth in range(len(self.levels) - 1):
            level = self.levels[depth]
            bound = live + level.slots
            live = level.live = tuple([slot for slot in bound if last_use[slot] > depth])
            level.projects = len(live) < len(bound)
            if level.projects:
                level.seen = Interner(self.scope.budget, len(live))


def windows_on(scope: JoinScope, query: Query) -> list[Window]:
    """One for each literal, over all that its relation holds now."""
    windows = []
    for literal in query.literals:
        if literal.relation == EQUALITY and not literal.negated:
            scope.fill_equality()
        windows.append(Window(literal, scope.relations[literal.relation]))
    return windows
