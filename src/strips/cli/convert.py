"""`strips convert`: textbook notation as portable PDDL, PDDL as textbook notation, and either as a ground task."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from strips.cli import common
from strips.cli.output import print_output, write_file
from strips.limits.budget import Budget
from strips.model.problem import Problem


def configure(parser: ArgumentParser) -> None:
    common.add_files(parser)
    parser.add_argument("--to", choices=("pddl", "notation", "sas"), help="what to write (default: the other syntax)")
    parser.add_argument("--domain-file", metavar="F", help="write the PDDL domain to F instead of standard output")
    parser.add_argument("--problem-file", metavar="F", help="write the PDDL problem to F instead of standard output")
    parser.add_argument("--notation-file", metavar="F", help="write the notation to F instead of standard output")
    parser.add_argument("--sas-file", metavar="F", help="write Fast Downward's ground task to F, not standard output")
    common.add_limits(parser)


def run(arguments: Namespace) -> int:
    files, syntax = _outputs(arguments)
    with common.Job(arguments) as job:
        problem = job.load()
        syntax = syntax or ("pddl" if problem.spelling else "notation")
        texts, paths = job.watched(lambda: _texts(syntax, problem, job.budget)), files[syntax]
    for path, text in zip(paths, texts, strict=True):
        if path:
            write_file(path, text)
    if printed := [text for path, text in zip(paths, texts, strict=True) if not path]:
        print_output("\n".join(printed).removesuffix("\n"))
    return common.SUCCESS


def _texts(syntax: str, problem: Problem, budget: Budget) -> tuple[str, ...]:
    if syntax == "sas":
        from strips.ground.sas import to_sas

        return (to_sas(problem, budget),)
    from strips.syntax.writing import to_notation, to_pddl

    return to_pddl(problem, budget) if syntax == "pddl" else (to_notation(problem, budget),)


def _outputs(arguments: Namespace) -> tuple[dict[str, list[str | None]], str]:
    """Where the texts of each syntax go (None is standard output), and the syntax that the options ask for, if any."""
    paths = {"pddl": [arguments.domain_file, arguments.problem_file], "notation": [arguments.notation_file]}
    paths["sas"] = [arguments.sas_file]
    asked = {syntax for syntax in paths if syntax == arguments.to or any(paths[syntax])}
    if len(asked) > 1:
        arguments.parser.error(
            "--domain-file and --problem-file are for PDDL, --notation-file for notation, --sas-file for SAS"
        )
    common.protect_outputs(arguments, "the domain and the problem", arguments.domain_file, arguments.problem_file)
    chosen = asked.pop() if asked else ""
    for path in paths.get(chosen, ()):
        common.protect_inputs(arguments, path)
    return paths, chosen
