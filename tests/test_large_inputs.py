"""Limits hold when it is the input that is large, and not the search."""

import time
import tracemalloc
import weakref

import pytest
from test_limits import ENDLESS, Fuse, counter, each, texts

import strips
from strips import LimitReached, Status
from strips.cli import main
from strips.cli.watchdog import watched
from strips.ground import graph
from strips.ground.grounding import Grounding
from strips.limits import MEGABYTE, Limits, machine, memory
from strips.limits.budget import Budget
from strips.model import axioms, schemas
from strips.tables.arrays import flags

COUNT = 2000
NULLARY = f"(:predicates (done) {each('(p{i})', COUNT + 1)})"
DOMAINS = {
    "axioms": texts(f"{NULLARY} {each('(:derived (p{i}) (p{j}))', COUNT)} (:action a :effect (done))"),
    "effects": texts(f"{NULLARY} (:action a :effect (and (done) {each('(when (p{i}) (p{j}))', COUNT)}))"),
    "actions": texts(f"{NULLARY} {each('(:action a{i} :effect (and (done) (p{i})))', COUNT)}"),
    "predicates": texts(
        f"""(:predicates (done) {each("(p{i} ?x)", COUNT)}) (:action a :parameters (?x)
            :precondition (and {each("(p{i} ?x)", COUNT)}) :effect (done))""",
        init=each("(p{i} a)", COUNT),
    ),
}


@pytest.mark.parametrize("kind", ["axioms", "effects", "actions"])
def test_what_a_large_domain_takes_is_estimated(kind):
    problem, limits = strips.parse(*DOMAINS[kind]), Limits()
    tracemalloc.start()
    kept = Grounding(problem, Budget(limits))
    real = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept and real / 3 < limits.held_bytes < 1.5 * real


@pytest.mark.parametrize("kind", DOMAINS)
def test_under_a_limit_the_check_of_a_found_plan_has_nothing_to_compile(kind, monkeypatch):
    def refuse(*_):
        raise AssertionError("compiled outside the limits")

    def validate(*given, **named):
        monkeypatch.setattr(schemas, "Compiler", refuse)
        monkeypatch.setattr(axioms, "Compiler", refuse)
        return real(*given, **named)

    real = strips.model.validation.validate
    monkeypatch.setattr(schemas, "LARGE", COUNT // 2)
    monkeypatch.setattr("strips.planner.query.validate", validate)
    problem = strips.parse(*DOMAINS[kind])
    goal = "(and (done) (not (p0)))" if kind == "axioms" else None
    assert len(strips.Planner(problem).solve(goal=goal, time_limit=1000).plan) == 1


@pytest.mark.parametrize("kind", ["axioms", "effects", "predicates"])
def test_a_validation_that_is_cancelled_while_it_compiles_spoils_nothing(kind):
    problem, plan = strips.parse(*DOMAINS[kind]), "(a a)" if kind == "predicates" else "(a)"
    with pytest.raises(LimitReached, match="cancelled"):
        strips.validate(problem, plan, cancel=Fuse(3))
    assert strips.validate(problem, plan).valid


def test_values_made_in_python_are_read_within_the_limits():
    def facts():
        for _ in range(5000):
            read.append(None)
            yield "(b0)"

    read = []
    assert strips.Planner(ENDLESS).solve(facts(), cancel=Fuse(0)).status is Status.CANCELLED
    assert len(read) < 1000
    unchecked = ENDLESS.replace(init=("(b0)",) * 1000 + ("(misspelt)",))
    assert strips.solve(unchecked, time_limit=0).status is Status.OUT_OF_TIME
    assert strips.explain(unchecked, time_limit=0).status is Status.OUT_OF_TIME
    with pytest.raises(LimitReached):
        strips.validate(unchecked, [], time_limit=0)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in zip("dp", counter(10), strict=True):
        (tmp_path / name).write_text(text)
    (tmp_path / "plan").write_text("(carry0)")
    return ["d", "p"]


@pytest.mark.parametrize("command", ["solve", "solve --optimal", "validate plan", "check", "explain", "convert", "run"])
def test_a_command_ends_when_the_process_outgrows_the_limit_uncharged(command, files, monkeypatch):
    sizes = iter([20 * MEGABYTE])
    monkeypatch.setattr(machine, "resident_bytes", lambda: next(sizes, 150 * MEGABYTE))
    name, *rest = command.split()
    assert main([name, *files, *rest, "--memory-limit", "100"]) == 22
    assert strips.solve(strips.load(*files), memory_limit=100).status is Status.SOLVED  # a call shares its process


def spin(*_):
    while True:
        time.sleep(0.001)


def test_the_watchdog_stops_code_that_never_looks():
    with pytest.raises(LimitReached, match="out of time"):
        watched(Limits(0), spin)


def test_the_watchdog_may_strike_as_the_work_ends():
    for pause in range(30):
        with pytest.raises(LimitReached):
            watched(limits := Limits(0), lambda pause=pause: time.sleep(0.003 + pause / 20_000) or limits.check())


def test_a_limit_that_strikes_while_an_explanation_is_written_leaves_the_plan(files, monkeypatch, capsys):
    def write(explanation):
        if explanation.links:
            monkeypatch.setattr(machine, "resident_bytes", lambda: 1 << 50)
            spin()
        return real(explanation)

    real = strips.Explanation.__str__
    monkeypatch.setattr(strips.Explanation, "__str__", write)
    assert main(["explain", *files, "--memory-limit", "1000"]) == 0
    said = capsys.readouterr().out
    assert "512 steps" in said and "stopped early: out of memory" in said


def test_a_table_is_refunded_as_it_dies():
    limits = Limits()
    table = flags(Budget(limits), 2000)
    assert limits.held_bytes == 2000
    del table
    assert limits.held_bytes == 0


def test_a_cancelled_call_does_not_wait_for_huge_tables_to_be_freed(monkeypatch):
    later, limits = [], Limits(memory_limit=float("inf"), cancel=Fuse(0))
    monkeypatch.setattr(memory, "start_new_thread", lambda drop, arguments: later.append(lambda: drop(*arguments)))
    monkeypatch.setattr(memory, "SECONDS_TO_RETURN", 0)
    table = flags(Budget(limits), 2000)
    limits.hold(table, 5000 * MEGABYTE)
    with pytest.raises(LimitReached):
        limits.check()
    table = weakref.ref(table)
    assert table() is not None
    later.pop()()
    assert table() is None


def test_a_run_that_holds_gigabytes_leaves_the_time_to_free_them():
    limits = Limits(1000, float("inf"))
    limits.charge(1000 * MEGABYTE)
    assert limits.seconds_to_free == 0
    limits.charge(10**7 * MEGABYTE)
    with pytest.raises(LimitReached, match="out of time"):
        limits.check()


@pytest.mark.parametrize("most", ["MOST_ATOMS", "MOST_ROWS"])
def test_more_atoms_or_instances_than_can_be_numbered_are_out_of_memory(most, monkeypatch):
    monkeypatch.setattr(graph, most, 3)
    problem = strips.parse(*counter(4))
    assert strips.solve(problem, engine="astar-lmcut").status is Status.OUT_OF_MEMORY
    assert strips.solve(problem).plan.cost == 8  # lifted search goes on


def test_work_that_has_wrapped_round_does_not_put_off_the_next_look():
    budget = Budget(Limits(cancel=Fuse(1)))
    budget.spend(1)
    with pytest.raises(LimitReached):
        budget.spend(-(1 << 31))
