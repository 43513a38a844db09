"""Counts the domains on which `check` gives each kind of lint warning. Sound models should get few.

python benchmarks/lint.py SUITE.tsv ...
"""

import sys
from collections import defaultdict
from pathlib import Path

import strips
from strips.analysis.lint import lint
from strips.limits.budget import Budget


def main(suites):
    smallest = {}
    for suite in suites:
        for line in suite.read_text().splitlines():
            files = [suite.parent / name for name in line.split("\t")]
            smallest.setdefault(files[0].parent.name, files)
    warned = defaultdict(set)
    for name, files in smallest.items():
        for each in lint(strips.load(*files), Budget()):
            warned[each.kind].add(name)
    for kind, names in sorted(warned.items()):
        print(f"{kind}: {len(names)} of {len(smallest)} domains: {' '.join(sorted(names))}")


if __name__ == "__main__":
    main(map(Path, sys.argv[1:])) if sys.argv[1:] else sys.exit(__doc__)
