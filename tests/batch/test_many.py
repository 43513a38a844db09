import itertools
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil
import pytest
from block_tasks import DOMAIN, task

import strips
from strips.batch.many import solve_many, validate_many

SUSSMAN = Path(__file__).parents[2] / "examples" / "sussman.strips"
HARD = DOMAIN, task(0, 60)[0]  # for optimal search


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def test_every_form_of_task_is_solved_and_a_bad_one_costs_only_itself(tmp_path):
    text = task(1, 4)[0]
    problem = strips.parse(DOMAIN, text)
    (tmp_path / "d.pddl").write_text(DOMAIN)
    (tmp_path / "p.pddl").write_text(text)
    good = [problem, (DOMAIN, text), (problem.domain, text), (tmp_path / "d.pddl", str(tmp_path / "p.pddl"))]
    bad = [(DOMAIN, text.replace("handempty", "handfull")), tmp_path / "missing.strips", 7]
    tasks = [*good, *bad, SUSSMAN, SUSSMAN.read_text(encoding="utf-8")]
    answers = list(solve_many(tasks, workers=2, optimal=True))
    assert [answer.index for answer in answers] == list(range(9))
    assert all(answer.task is given for answer, given in zip(answers, tasks, strict=True))
    assert [answer.result.plan for answer in answers[:4]] == [strips.solve(problem, optimal=True).plan] * 4
    assert [type(answer.error) for answer in answers[4:7]] == [strips.InputError, strips.InputError, TypeError]
    assert answers[4].error.diagnostics[0].line == 3
    assert [answer.result.plan.cost for answer in answers[7:]] == [3, 3]


def test_validation(threads):
    text, plan = task(2)
    steps = plan.splitlines()
    pairs = [(DOMAIN, text, plan), (strips.parse(DOMAIN, text), iter(steps)), (DOMAIN, text, steps[1:])]
    *judged, broken = validate_many([*pairs, (DOMAIN, text, "(stack b1"), (DOMAIN, "(define", plan)], executor=threads)
    verdicts = [(answer.result.valid, answer.result.cost, answer.result.index) for answer in judged]
    assert verdicts == [(True, len(steps), None)] * 2 + [(False, None, 0), (False, None, None)]
    assert "cannot be read at line 1" in judged[3].result.reason
    assert isinstance(broken.error, strips.InputError)


def test_a_domain_file_that_is_written_over_is_read_again(tmp_path, threads):
    def tasks():
        for name in ("pick-up", "lift"):
            (tmp_path / "d.pddl").write_text(DOMAIN.replace("pick-up", name))
            yield tmp_path / "d.pddl", *task(2)

    assert [answer.result.valid for answer in validate_many(tasks(), executor=threads)] == [True, False]


def test_each_task_has_its_own_limit(threads):
    tasks = [HARD, (DOMAIN, task(1, 3)[0])] * 2
    answers = solve_many(tasks, executor=threads, optimal=True, work_limit=20_000_000)
    assert [answer.result.status.value for answer in answers] == ["not_found", "solved"] * 2
    assert next(solve_many([HARD], executor=threads, time_limit=0)).result.status is strips.Status.OUT_OF_TIME


@pytest.mark.parametrize("option", [{"optimla": True}, {"time_limit": -1}, {"engine": "none"}, {"workers": 0}])
def test_bad_options_are_refused_at_the_call(option):
    with pytest.raises((TypeError, ValueError)):
        solve_many([], **option)


def test_an_endless_input_is_read_lazily_and_leaving_it_ends_the_workers():
    before, seeds = set(psutil.Process().children()), itertools.count()
    answers = solve_many(((DOMAIN, task(seed, 3)[0]) for seed in seeds), workers=1)
    assert [answer.index for answer in itertools.islice(answers, 5)] == list(range(5))
    assert next(seeds) < 100
    answers.close()
    assert set(psutil.Process().children()) <= before


def test_cancelling_ends_tasks_that_are_under_way():
    cancel = threading.Event()
    threading.Timer(0.3, cancel.set).start()
    assert list(solve_many([HARD], optimal=True, cancel=cancel)) == []


def test_on_a_process_pool():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        answers = list(validate_many(((DOMAIN, *task(seed)) for seed in range(50)), executor=pool, ordered=False))
    assert sorted(answer.index for answer in answers if answer.result.valid) == list(range(50))


def test_a_script_needs_no_main_guard_and_may_end_with_work_under_way(tmp_path):
    tasks = [str(SUSSMAN), HARD]
    script = f"import strips\nrest = strips.solve_many({tasks!r}, optimal=True)\nprint(next(rest).result.plan.cost)"
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    # The workers share this standard error, so the call also waits until they are gone.
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "3\n", "")
