"""Tasks a second, on random tasks of six to eight blocks with the domain read once.

python benchmarks/throughput.py solve|validate|walk [COUNT]     strips: a plain loop, all cores, and the command
python benchmarks/throughput.py grade [COUNT]                   answers in free text, with the problems already read
python benchmarks/throughput.py kairos [COUNT]                  the peer's Python API, run in its own environment
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from block_tasks import DOMAIN, task


def report(name, verdicts):
    started = time.perf_counter()
    verdicts = list(verdicts)
    seconds = time.perf_counter() - started
    assert all(verdicts), name
    print(f"{name:28}{len(verdicts) / seconds:10,.0f} a second {1e6 * seconds / len(verdicts):10,.1f} µs each")


def command(name, lines):
    """The whole process, from its start to its last row."""
    with tempfile.TemporaryDirectory() as folder:
        domain, tasks, output = (Path(folder, file) for file in ("domain.pddl", "tasks.jsonl", "out.jsonl"))
        domain.write_text(DOMAIN)
        tasks.write_text("".join(f"{json.dumps(line)}\n" for line in lines))

        def verdicts():
            arguments = [sys.executable, "-m", "strips", "batch", domain, tasks, "-o", output]
            subprocess.run(arguments, check=True, capture_output=True)
            yield from (f'"status": "{name}"' in row for row in output.read_text().splitlines())

        report("strips batch", verdicts())


def solve(tasks):
    import strips

    domain = strips.parse(DOMAIN, tasks[0][0]).domain
    report("parse and solve", (strips.solve(strips.parse(domain, text)).plan is not None for text, _ in tasks[:1000]))
    report("solve_many", (o.result.plan is not None for o in strips.solve_many((DOMAIN, text) for text, _ in tasks)))
    command("solved", [{"problem": text} for text, _ in tasks])


def validate(tasks):
    import strips

    domain = strips.parse(DOMAIN, tasks[0][0]).domain
    report("parse and validate", (strips.validate(strips.parse(domain, p), plan).valid for p, plan in tasks[:5000]))
    report("validate_many", (o.result.valid for o in strips.validate_many((DOMAIN, *pair) for pair in tasks)))
    command("valid", [{"problem": text, "plan": plan} for text, plan in tasks])


WORDINGS = {
    "bare steps": lambda steps: "\n".join(steps),
    "a list in prose": lambda steps: "Here is the plan:\n\n{}\n\nThis reaches the goal.".format(
        "\n".join(f"{number}. **{step}**" for number, step in enumerate(steps, 1))
    ),
    "tags": lambda steps: "<think>Start with {}.</think>\n<answer>\n{}\n</answer>".format(steps[0], "\n".join(steps)),
    "JSON": lambda steps: json.dumps({"plan": steps}),
    "English": lambda steps: "\n".join(
        "{} block {}.".format(name.replace("-", " "), " on block ".join(args))
        for name, *args in (step[1:-1].split() for step in steps)
    ),
}


def grade(tasks):
    """Five steps of each plan, as 64 answers to each problem, of which every other has a step out of place."""
    import strips

    rng, domain = random.Random(0), strips.parse(DOMAIN, tasks[0][0]).domain
    for name, word in WORDINGS.items():
        answers = []
        for text, plan in tasks:
            problem, steps = strips.parse(domain, text), plan.splitlines()
            for number in range(64):
                chosen = steps[:5]
                if number % 2:
                    chosen[rng.randrange(len(chosen))] = rng.choice(steps)
                answers.append((problem, word(chosen), len(chosen)))
        report(name, (len(strips.grade(problem, text).steps) == count for problem, text, count in answers))
        firsts = [(strips.revise(problem), text, count) for problem, text, count in answers[::64]]
        report("  a problem's first answer", (len(strips.grade(p, text).steps) == count for p, text, count in firsts))


def walk(tasks):
    import strips

    def steps(problem):
        state = problem.init
        for _ in range(10_000):
            state = strips.successor(problem, state, [rng.choice(strips.applicable(problem, state))])
            yield bool(state)

    rng = random.Random(0)
    report("applicable and successor", (ok for text, _ in tasks[:10] for ok in steps(strips.parse(DOMAIN, text))))


def peer(tasks):
    import kairos

    domain, planner = kairos.parse_domain(DOMAIN), kairos.Planner()
    results = (planner.solve(kairos.parse_problem(text, domain), anytime=False, threads=1) for text, _ in tasks[:300])
    report("Kairos: parse and solve", (result.status == kairos.Status.SOLVED for result in results))
    checks = (kairos.validate(kairos.parse_problem(text, domain), kairos.parse_plan(plan)) for text, plan in tasks)
    report("Kairos: parse and validate", (check.valid for check in checks))


if __name__ == "__main__":
    modes = {"solve": (solve, 10_000), "validate": (validate, 50_000), "walk": (walk, 10), "kairos": (peer, 5_000)}
    modes["grade"] = grade, 200
    if len(sys.argv) < 2 or sys.argv[1] not in modes:
        sys.exit(__doc__)
    measure, count = modes[sys.argv[1]]
    measure([task(seed) for seed in range(int(sys.argv[2]) if sys.argv[2:] else count)])
