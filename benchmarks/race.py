"""Races strips against installed peers on a suite, task by task, and prints the comparison.

python benchmarks/race.py SUITE.tsv --peers-in VENV --against lama-first kairos [-- OPTIONS FOR strips solve]

A suite has `domain<TAB>problem` lines, relative to its folder. Run this with the Python of an environment
in which strips is installed, on an idle machine.
"""

import argparse
import json
import sys
from pathlib import Path

from planners import Strips, installed_peers
from process import measure
from summary import summarise

import strips

QUICK = 0.5  # runs shorter than this are repeated, and the fastest counts


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--peers-in", type=Path, default=Path(sys.prefix), metavar="VENV")
    parser.add_argument("--against", nargs="*", default=[], metavar="PEER")
    parser.add_argument("--limit", type=float, default=20, help="seconds for each run (default: 20)")
    parser.add_argument("--repeat", type=int, default=1, help=f"runs of a task that takes under {QUICK} s")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth task only")
    parser.add_argument("--output", type=Path, help="write a JSON line for each run")
    parser.add_argument("--earlier", type=Path, metavar="PROGRAM", help="also race another build of strips")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    return parser.parse_args(sys.argv[1:split]), tuple(sys.argv[split + 1 :])


def run(planner, domain, problem, limit, repeat):
    command = planner.command(domain, problem)
    runs = [measure(command, limit)]
    while len(runs) < repeat and runs[0].seconds < QUICK:
        runs.append(measure(command, limit))
    best = min(runs, key=lambda finished: finished.seconds)
    row = {"seconds": best.seconds, "megabytes": best.megabytes, **planner.read(best.output, best.exit_code)}
    if "steps" in row:
        cost = strips.validate(strips.load(domain, problem), row.pop("steps")).cost
        row["cost"] = None if cost is None else float(cost)
    return row


def race(arguments, planners):
    folder = arguments.suite.resolve().parent
    for line in arguments.suite.read_text(encoding="utf-8").splitlines()[:: arguments.every]:
        domain, problem = line.split("\t")
        for name, planner in planners.items():
            row = {"task": problem, "planner": name, "limit": arguments.limit}
            row |= run(planner, folder / domain, folder / problem, arguments.limit, arguments.repeat)
            print(f"{problem:60} {name:14} {row['seconds']:7.3f} s  cost {row.get('cost')}", file=sys.stderr)
            yield row


def main():
    arguments, options = parse_arguments()
    peers = installed_peers(arguments.peers_in.absolute())
    for name in set(arguments.against) - set(peers):
        sys.exit(f"{name} is not in {arguments.peers_in}, which has: {', '.join(peers) or 'no peers'}")
    planners = {"strips": Strips(options)} | {name: peers[name] for name in arguments.against}
    if arguments.earlier:
        planners["earlier"] = Strips(options, arguments.earlier.absolute())
    rows = []
    for row in race(arguments, planners):
        rows.append(row)
        if arguments.output:
            arguments.output.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    summarise(rows)


if __name__ == "__main__":
    main()
