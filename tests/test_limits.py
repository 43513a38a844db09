"""Each kind of limit holds, leaves nothing behind, and spoils nothing for the next call."""

import gc
import itertools
import subprocess
import sys
import threading
import weakref

import pytest
from random_tasks import brute_force, random_problem, reachable
from soak import check_seed

import strips
from strips import InputError, LimitReached, Status
from strips.limits import MEGABYTE, Limits, machine
from strips.limits.budget import Budget
from strips.model.world import World
from strips.planner import ENGINES
from strips.search.recipes import TIMETABLES
from strips.tables.arrays import flags

MODES = [{}, {"threads": 1}, {"optimal": True}, *({"engine": engine} for engine in ENGINES)]
EARLY = [slot._replace(joins=min(slot.joins, 500_000), joins_per_size=0) for slot in TIMETABLES["first plan"]]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def each(pattern, count):
    return " ".join(pattern.format(i=i, j=i + 1) for i in range(count))


def texts(domain, objects="a", init="", goal="(done)"):
    return (
        f"(define (domain d) {domain})",
        f"(define (problem p) (:domain d) (:objects {objects}) (:init {init}) (:goal {goal}))",
    )


def counter(bits=40):
    """Its only plan counts to 2^(bits - 1), so no search ends."""
    actions = [
        f"""(:action carry{k} :precondition (and (not (b{k})) {each("(b{i})", k)})
            :effect (and (b{k}) {each("(not (b{i}))", k)}))"""
        for k in range(bits)
    ]
    return texts(f"(:predicates {each('(b{i})', bits)}) {' '.join(actions)}", goal=f"(b{bits - 1})")


ENDLESS = strips.parse(*counter())


class Fuse:
    """A `cancel` that goes off at a given look at the limits."""

    def __init__(self, looks, error=None):
        self.looks, self.error = looks, error

    def is_set(self):
        self.looks -= 1
        if self.looks < 0 and self.error:
            raise self.error
        return self.looks < 0


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_every_engine_keeps_to_every_limit(mode):
    assert strips.solve(ENDLESS, time_limit=0.01, **mode).status is Status.OUT_OF_TIME
    assert strips.solve(ENDLESS, cancel=Fuse(4), **mode).status is Status.CANCELLED
    assert strips.solve(ENDLESS, work_limit=5_000_000, **mode).status is Status.NOT_FOUND
    result = strips.solve(ENDLESS, memory_limit=0.3, **mode)
    assert result.status is Status.OUT_OF_MEMORY
    assert result.stats["peak_megabytes"] <= 0.3
    with pytest.raises(KeyboardInterrupt):
        strips.solve(ENDLESS, cancel=Fuse(4, KeyboardInterrupt), **mode)


def test_every_other_call_can_be_cancelled():
    small = strips.parse(*counter(4))
    plan = strips.solve(small).plan
    for call in (strips.validate, strips.explain):
        with pytest.raises(LimitReached, match="cancelled"):
            call(small, plan, cancel=Fuse(0))
    with pytest.raises(LimitReached, match="cancelled"):
        strips.parse(*counter(4), cancel=Fuse(0))
    assert [result.status for result in strips.improve(ENDLESS, cancel=Fuse(4))] == [Status.CANCELLED]
    assert strips.execute(ENDLESS, strips.Simulator(ENDLESS), cancel=Fuse(4)).status.value == "cancelled"


@pytest.mark.parametrize("optimal", [False, True])
def test_a_failed_allocation_anywhere_is_a_status_and_the_planner_goes_on(optimal, monkeypatch):
    charge = Limits.charge
    for point in itertools.count():
        planner, fuse = strips.Planner(strips.parse(*counter(12))), Fuse(point + point * point // 4, MemoryError)
        with monkeypatch.context() as patch:
            patch.setattr(Limits, "charge", lambda self, size, fuse=fuse: fuse.is_set() or charge(self, size))
            first = planner.solve(optimal=optimal)
        assert first.status is Status.OUT_OF_MEMORY or first.plan.cost == 2048
        assert planner.solve(optimal=optimal).plan.cost == 2048
        if fuse.looks >= 0:
            break
    assert point > 3


@pytest.mark.parametrize("seed", range(4))
def test_a_planner_that_was_stopped_anywhere_answers_rightly_afterwards(seed):
    problem = random_problem(seed)
    planner, best = strips.Planner(problem), brute_force(problem)
    for work in itertools.count(0, 1000):
        result = planner.solve(optimal=True, work_limit=work)
        if result.status is not Status.NOT_FOUND:
            break
    assert (None if result.plan is None else result.plan.cost) == best


def test_validation_and_execution_turn_a_failed_allocation_into_the_limit():
    with pytest.raises(LimitReached, match="out of memory"):
        strips.validate(ENDLESS, "(carry0)", cancel=Fuse(0, MemoryError))
    unmapped = ImportError("engine.so: failed to map segment from shared object")
    assert strips.execute(ENDLESS, strips.Simulator(ENDLESS), cancel=Fuse(0, unmapped)).status.value == "out_of_memory"
    assert strips.solve(ENDLESS, cancel=Fuse(1, unmapped)).status is Status.OUT_OF_MEMORY
    with pytest.raises(ImportError):
        strips.solve(ENDLESS, cancel=Fuse(1, ImportError("no module named engine")))


@on_linux
def test_a_cap_on_the_address_space_is_a_status_and_the_next_solve_works():
    huge = texts(
        "(:predicates (p ?x ?y ?z) (done)) (:action a :parameters (?x ?y ?z) :effect (and (p ?x ?y ?z) (done)))",
        each("o{i}", 1000),
    )
    code = f"""if True:
        import resource, strips
        huge, small = strips.parse(*{huge!r}), strips.parse(*{counter(3)!r})
        strips.solve(small, optimal=True)
        cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + (4 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        print(*[strips.solve(each, engine="astar-lmcut").status.value for each in (huge, small)])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["out_of_memory", "solved"]


def test_the_search_goes_on_when_no_thread_can_be_started(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr("strips.search.portfolio.THREADS_PAY_FROM", 0)
    assert strips.solve(ENDLESS, threads=2, work_limit=10_000_000).status is Status.NOT_FOUND


@pytest.fixture
def no_collector():
    gc.collect(0)
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("mode", [*MODES, {"threads": 2}], ids=str)
def test_a_solve_gives_its_memory_back_at_once(mode, no_collector, monkeypatch):
    monkeypatch.setattr("strips.search.portfolio.THREADS_PAY_FROM", 0)
    monkeypatch.setitem(TIMETABLES, "first plan", EARLY)
    tables = []
    monkeypatch.setattr(Limits, "hold", lambda _, table, size: tables.append(weakref.ref(table)))
    strips.solve(ENDLESS, cancel=Fuse(25), **mode)
    assert not [table for table in tables if table() is not None]


def test_many_solves_leak_nothing():
    def blocks_after(count):
        for optimal in (False, True) * count:
            assert strips.solve(strips.parse(*counter(3)), optimal=optimal).status is Status.SOLVED
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(10)
    assert blocks_after(100) - before < 100


@pytest.mark.parametrize("length", [(1 << 31) - 1, 1 << 31, (1 << 32) + 5])
def test_a_count_that_would_not_fit_31_bits_ends_as_out_of_memory(length):
    with pytest.raises(LimitReached, match="out of memory"):
        flags(Budget(Limits(memory_limit=float("inf"))), length)


@pytest.mark.parametrize(("rivals", "least", "most"), [(0, 750, 820), (3, 200, 280)])
def test_the_default_limit_leaves_room_even_when_others_grow_too(rivals, least, most, monkeypatch):
    limits = Limits()
    monkeypatch.setattr(machine, "available_bytes", lambda: 1000 * MEGABYTE - (1 + rivals) * limits.held_bytes)
    with pytest.raises(LimitReached, match="out of memory"):
        while True:
            limits.charge(MEGABYTE)
    assert least < limits.held_bytes / MEGABYTE < most


@pytest.mark.parametrize("body", ["(d{j})", "(not (d{j}))", "(or (d{i}) (d{j}))"])
def test_a_long_chain_of_axioms_needs_no_deep_recursion(body):
    axioms = each(f"(:derived (d{{i}}) {body})", 600)
    domain = (
        f"(:predicates {each('(d{i})', 601)}) {axioms} (:action on :effect (d600)) (:action off :effect (not (d600)))"
    )
    problem = strips.parse(*texts(domain, goal="(d0)"))
    assert [str(step) for step in strips.solve(problem).plan] == ["(on)"]
    world = World(problem)
    truths = [world.apply(strips.Step(name, ())) and world.holds(problem.goal) for name in ("off", "on", "off")]
    assert truths == [False, True, False]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("levels", [0, 1])
def test_axioms_mean_the_same_from_the_bottom_up(seed, levels, monkeypatch):
    problem = random_problem(seed, axioms=True)
    states, best = reachable(problem), brute_force(problem)
    monkeypatch.setattr("strips.model.axioms.MOST_LEVELS_ON_DEMAND", levels)
    again = problem.replace(domain=problem.domain.replace())
    assert (reachable(again), brute_force(again)) == (states, best)


@pytest.mark.parametrize("link", ["(e ?x{i} ?x{i})", "(e ?x{i} ?x{j})"])
def test_a_long_join_is_validated_without_trying_every_combination(link):
    condition = f"(exists ({each('?x{i}', 13)}) (and {each(link, 12)} (e ?x12 ?x12) (not (e ?x12 ?x12))))"
    domain = f"(:predicates (e ?x ?y) (done)) (:action a :precondition (not {condition}) :effect (done))"
    edges = " ".join(each(f"(e o{k} o{{i}})", 10) for k in range(10))
    assert strips.validate(strips.parse(*texts(domain, each("o{i}", 10), edges)), "(a)", cancel=Fuse(5)).valid


def test_a_hierarchy_that_implies_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("strips.model.hierarchy.MOST_PAIRS", 1000)
    with pytest.raises(InputError, match="too many types"):
        strips.parse(*texts(f"(:types {each('t{i} - t{j}', 50)}) (:predicates (done))"))


def test_too_many_variables_are_refused_in_text_and_in_python():
    variables = each("?x{i}", 501)
    for action in (f":parameters ({variables})", f":precondition (exists ({variables}) (done))"):
        with pytest.raises(InputError, match="too many variables"):
            strips.parse(*texts(f"(:predicates (done)) (:action a {action} :effect (done))"))
    domain = ENDLESS.domain.replace(actions=[strips.Action("a", variables)])
    with pytest.raises(InputError, match="too many variables"):
        strips.solve(ENDLESS.replace(domain=domain))


@pytest.mark.skipif(strips.limits.budget.__file__.endswith(".py"), reason="uncompiled, the joins use up Python's stack")
def test_the_most_variables_that_are_allowed_can_be_joined():
    condition = f"(exists ({each('?x{i}', 500)}) (and {each('(e ?x{i} ?x{j})', 499)}))"
    domain = f"(:predicates (e ?x ?y) (done)) (:action a :precondition {condition} :effect (done))"
    assert len(strips.solve(strips.parse(*texts(domain, init="(e a a)"))).plan) == 1


def test_a_long_plan_can_be_cancelled_before_it_has_been_read_to_its_end():
    for call in (strips.validate, strips.explain):
        steps = itertools.repeat("(carry0)", 5000)
        with pytest.raises(LimitReached, match="cancelled"):
            call(ENDLESS, steps, cancel=Fuse(2))
        assert len(list(steps)) > 4000


def test_a_result_is_true_when_it_has_a_plan():
    assert strips.solve(ENDLESS.replace(goal="(not (b0))"))
    assert not strips.solve(ENDLESS, time_limit=0)


def test_equal_problems_hash_alike():
    assert len({ENDLESS, strips.parse(*counter()), strips.parse(*counter(3))}) == 2


@pytest.mark.parametrize("seed", [*range(6), 2166, 50770])  # an endless lookahead; two actions of one name
def test_every_engine_agrees_with_brute_force_on_a_hurried_timetable(seed):
    check_seed(seed)
