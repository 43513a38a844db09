import shutil
from pathlib import Path

import pytest
from random_tasks import brute_force

import strips
from strips.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(EXAMPLES / "mono.strips", tmp_path)
    monkeypatch.chdir(tmp_path)


def test_both_texts_are_printed_and_no_file_is_written(capsys):
    assert main(["convert", "mono.strips"]) == 0
    domain, problem = capsys.readouterr().out.split("\n(define (problem")
    assert brute_force(strips.parse(domain, "(define (problem" + problem)) == 4
    assert list(Path().iterdir()) == [Path("mono.strips")]


def test_there_and_back(capsys):
    assert main(["convert", "mono.strips", "--domain-file", "d.pddl", "--problem-file", "p.pddl"]) == 0
    assert main(["convert", "d.pddl", "p.pddl", "--notation-file", "back.strips"]) == 0
    assert capsys.readouterr() == ("", "")
    assert strips.load("back.strips") == strips.load("mono.strips")


def test_notation_keeps_its_spelling(capsys):
    assert main(["convert", "mono.strips", "--to", "notation"]) == 0
    assert "Goal: MonoTiene(Bananas)" in capsys.readouterr().out


def test_a_construct_that_the_notation_lacks(capsys):
    Path("d.pddl").write_text("(define (domain d) (:predicates (p))\n(:action a :effect (when (p) (not (p)))))")
    Path("p.pddl").write_text("(define (problem p) (:domain d) (:init) (:goal (p)))")
    assert main(["convert", "d.pddl", "p.pddl", "--notation-file", "out.strips"]) == 34
    assert "d.pddl:2:" in capsys.readouterr().err
    assert not Path("out.strips").exists()


@pytest.mark.parametrize(
    "options", ["--domain-file mono.strips", "--domain-file a --problem-file ./a", "--to pddl --notation-file a"]
)
def test_options_that_would_lose_text(options):
    assert main(["convert", "mono.strips", *options.split()]) == 2
    assert list(Path().iterdir()) == [Path("mono.strips")]


def test_a_ground_task_for_fast_downward(command):
    code, output, _ = command("convert domain.pddl problem.pddl --to sas")
    assert (code, output.split()[:3]) == (0, ["begin_version", "3", "end_version"])
    assert command("convert domain.pddl problem.pddl --sas-file task.sas") == (0, "", "")
    assert Path("task.sas").read_text() == output
