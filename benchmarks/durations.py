"""Times durative tasks inside Python, and has a second validator judge the plans of a suite as they are printed.

python benchmarks/durations.py [--suite SUITE.tsv --kairos PROGRAM]

For the times and metrics beside Kairos, run race.py on the suite.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import strips
from strips.temporal.schedule import schedule

DOMAIN = (Path(__file__).parents[1] / "examples/warehouse/domain.pddl").read_text(encoding="utf-8")


def warehouse(rooms, robots, parcels):
    """A ring of rooms, with a door across it from every third."""
    doors = [(i, (i + 1) % rooms) for i in range(rooms)] + [(i, i + rooms // 2) for i in range(0, rooms // 2, 3)]
    init = [f"(door x{a} x{b}) (= (distance x{a} x{b}) {4 + a * b % 7})" for i, j in doors for a, b in ((i, j), (j, i))]
    init += [f"(at r{i} x0) (free r{i}) (= (speed r{i}) {2 + i % 2})" for i in range(robots)]
    init += [f"(in p{i} x{(3 * i + 1) % rooms})" for i in range(parcels)]
    kinds = (("x", rooms, "room"), ("r", robots, "robot"), ("p", parcels, "parcel"))
    objects = " ".join(f"{letter}{i} - {kind}" for letter, count, kind in kinds for i in range(count))
    goal = " ".join(f"(in p{i} x{(7 * i + 5) % rooms})" for i in range(parcels))
    return (
        f"(define (problem p) (:domain warehouse) (:objects {objects}) (:init {' '.join(init)}) (:goal (and {goal})))"
    )


def fastest(prepare, job, repeat):
    """Milliseconds, each time on a problem that has just been read."""
    times = []
    for _ in range(repeat):
        given = prepare()
        start = time.process_time()
        answer = job(given)
        times.append(time.process_time() - start)
    return 1000 * min(times), answer


def in_process():
    domain = strips.parse_domain(DOMAIN)
    for size in ((10, 1, 1), (10, 2, 3), (30, 4, 12), (100, 10, 100)):
        text = warehouse(*size)
        taken, result = fastest(lambda text=text: strips.parse(domain, text), strips.solve, 1 + 2000 // size[0] ** 2)
        print(f"{size[0]:3} rooms, {size[1]:2} robots, {size[2]:3} parcels: {taken:8.2f} ms,", end=" ")
        print(f"{len(result.plan)} steps, makespan {float(result.plan.makespan):.1f}")
    text = warehouse(10, 20, 0)
    for count in (10_000, 100_000):
        steps = [
            strips.Step("move", (f"r{i % 20}", f"x{i // 20 % 10}", f"x{(i // 20 + 1) % 10}")) for i in range(count)
        ]
        taken, _ = fastest(lambda: strips.parse(domain, text), lambda problem, steps=steps: schedule(problem, steps), 1)
        print(f"scheduling and validating {count:,} steps: {taken:.0f} ms")


def second_opinion(suite, kairos):
    verdicts = []
    for line in suite.read_text(encoding="utf-8").splitlines():
        files = [suite.parent / name for name in line.split("\t")]
        if result := strips.solve(strips.load(*files), time_limit=20, threads=1):
            with tempfile.TemporaryDirectory() as folder:
                (plan := Path(folder, "plan")).write_text(f"{result.plan}\n", encoding="utf-8")
                judged = subprocess.run([kairos, "validate", *files, plan], capture_output=True, text=True)
            verdicts.append(judged.returncode == 0)
            if judged.returncode:
                print(files[-1], judged.stdout.strip(), judged.stderr.strip())
    print(f"kairos validate accepts {sum(verdicts)} of {len(verdicts)} plans")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--suite", type=Path)
    parser.add_argument("--kairos", default="kairos", metavar="PROGRAM")
    arguments = parser.parse_args()
    in_process()
    if arguments.suite:
        second_opinion(arguments.suite, arguments.kairos)
