"""Runs Fast Downward's search on what `convert --to sas` writes, and compares its costs with our optima.

python benchmarks/sas.py SUITE.tsv --peers-in VENV [--limit 3] [--every N]
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from planners import COST, last_number
from process import measure

import strips

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("suite", type=Path)
parser.add_argument("--peers-in", type=Path, required=True, metavar="VENV")
parser.add_argument("--limit", type=float, default=3, help="seconds for each search")
parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth task only")
arguments = parser.parse_args()
(search,) = arguments.peers_in.glob("lib/*/site-packages/up_fast_downward/downward/builds/release/bin/downward")

verdicts = Counter()
for line in arguments.suite.read_text().splitlines()[:: arguments.every]:
    files = [str(arguments.suite.resolve().parent / name) for name in line.split("\t")]
    with tempfile.TemporaryDirectory() as folder:
        task, plan = f"{folder}/task.sas", f"{folder}/plan"
        written = measure([sys.executable, "-m", "strips", "convert", *files, "--sas-file", task], 60)
        plain = "begin_rule" not in Path(task).read_text()
        for heuristic in ("lmcut()", "blind()") if plain else ("blind()",):
            options = f"--search 'astar({heuristic})' --internal-plan-file {plan}"
            done = measure(["sh", "-c", f"exec {search} {options} < {task}"], arguments.limit)
            if done.exit_code != 34:  # LM-cut refuses conditional effects
                break
        if (cost := last_number(COST, done.output)) is None:
            verdict = "out of time" if done.seconds >= arguments.limit else "FAILED"
        else:
            problem = strips.load(*files)
            costs = {
                strips.validate(problem, Path(plan).read_text()).cost,
                strips.solve(problem, optimal=True).plan.cost,
            }
            verdict = "same cost" if costs == {cost} else "DIFFERENT"
    verdicts[verdict] += 1
    print(f"{line.split()[1]:60} written in {written.seconds:5.2f} s  {verdict}", flush=True)
print(dict(verdicts))
