"""`--top K` beside K* (kind all) or SymK (kind loopless): whole processes, one thread, and the costs compared.

python benchmarks/top_plans.py SUITE.tsv --peers-in VENV [--kind loopless] [--limit 20] [--every N]
"""

import argparse
import json
import re
import sys
from pathlib import Path
from statistics import geometric_mean

from process import measure

KSTAR = """import json, pathlib, sys
from kstar_planner import planners
found = planners.plan_topk(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), int(sys.argv[3]))
print(json.dumps({"plans": [{"cost": plan["cost"]} for plan in found["plans"]]}))"""


def costs_in(done):
    """None unless the run ended by itself."""
    if done.exit_code != 0:
        return None
    if answers := re.findall(r'^\{.*"plans".*', done.output, re.M):
        return sorted(plan["cost"] for plan in json.loads(answers[-1])["plans"])
    return sorted(map(int, re.findall(r"Plan cost: (\d+)", done.output)[:-1])) or None  # SymK repeats its best


def peer(arguments, files):
    python = str(arguments.peers_in / "bin/python")
    if arguments.kind == "all":
        return [python, "-c", KSTAR, *files, str(arguments.top)]
    (driver,) = arguments.peers_in.glob("lib/*/site-packages/up_symk/symk/fast-downward.py")
    search = f"symk_bd(simple=true,plan_selection=top_k(num_plans={arguments.top},dump_plans=true))"
    return [python, str(driver), *files, "--search", search]


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("suite", type=Path)
parser.add_argument("--peers-in", type=Path, required=True, metavar="VENV")
parser.add_argument("--kind", choices=("all", "loopless"), default="all")
parser.add_argument("--top", type=int, default=1000)
parser.add_argument("--limit", type=float, default=3, help="seconds for each run")
parser.add_argument("--every", type=int, default=4, metavar="N", help="take every Nth task only")
arguments = parser.parse_args()

solved, ratios, different = [0, 0], [], 0
for line in arguments.suite.read_text().splitlines()[:: arguments.every]:
    files = [str(arguments.suite.resolve().parent / name) for name in line.split("\t")]
    options = f"--top {arguments.top} --kind {arguments.kind} --threads 1 --json".split()
    commands = [sys.executable, "-m", "strips", "solve", *files, *options], peer(arguments, files)
    runs = [measure(command, arguments.limit) for command in commands]
    ours, theirs = costs = [costs_in(run) for run in runs]
    solved = [count + bool(each) for count, each in zip(solved, costs, strict=True)]
    note = ""
    if ours and theirs:
        ratios.append(runs[1].seconds / runs[0].seconds)
        if ours != theirs[: arguments.top]:
            different += 1
            note = f"costs {ours[0]} to {ours[-1]} ({len(ours)}), theirs {theirs[0]} to {theirs[-1]} ({len(theirs)})"
    times = "".join(f"{run.seconds:7.2f}" if each else "      -" for run, each in zip(runs, costs, strict=True))
    print(f"{line.split()[1]:56}{times}  {note}", flush=True)
ratio = geometric_mean(ratios or [1])
print(f"solved {solved[0]} and {solved[1]}; {ratio:.1f} times as soon; other costs on {different}")
