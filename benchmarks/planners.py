"""How to start each planner, and how to read its answer."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

STRIPS = Path(sys.executable).with_name("strips")
LAZY_FF = "let(h,ff(),lazy_greedy([h],preferred=[h]))"
ANYTIME_SECONDS = 10  # Kairos prints its best plan only if it stops by itself
COST = r"(?:Plan cost:|plan of cost) ([\d.]+)"


@dataclass(frozen=True)
class Strips:
    options: tuple[str, ...] = ()
    program: Path = STRIPS

    def command(self, domain: Path, problem: Path) -> list[str]:
        return [str(self.program), "solve", str(domain), str(problem), "--json", "--threads", "1", *self.options]

    def read(self, output: str, exit_code: int) -> dict:
        lines = [line for line in output.splitlines() if line.startswith("{")]
        if not lines:
            return {}
        answer = json.loads(lines[-1])
        cost = answer["cost"] if exit_code == 0 else None
        return {"cost": cost, "unsolvable": exit_code == 11, **answer["stats"]}


@dataclass(frozen=True)
class Downward:
    """Fast Downward, or a planner that keeps its driver and its log."""

    python: Path
    driver: Path
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    def command(self, domain: Path, problem: Path) -> list[str]:
        return [str(self.python), str(self.driver), *self.before, str(domain), str(problem), *self.after]

    def read(self, output: str, exit_code: int) -> dict:
        return {
            "cost": last_number(COST, output),
            "unsolvable": exit_code in (10, 11),
            "prepare_seconds": last_number(r"Done! \[[\d.]+s CPU, ([\d.]+)s wall-clock", output),
            "search_seconds": last_number(r"Total time: ([\d.]+)s", output),
            "evaluated": last_number(r"Evaluated (\d+) state", output),
        }


@dataclass(frozen=True)
class Kairos:
    program: Path
    options: tuple[str, ...]

    def command(self, domain: Path, problem: Path) -> list[str]:
        return [str(self.program), str(domain), str(problem), "--threads", "1", "-v", *self.options]

    def read(self, output: str, exit_code: int) -> dict:
        stages = [last_number(rf"kairos: .*{stage} ([\d.]+) ms", output) for stage in ("search", "total")]
        search, total = (None if ms is None else ms / 1000 for ms in stages)
        return {
            "cost": last_number(r"; cost = ([\d.]+)", output),
            "unsolvable": exit_code == 10,
            "prepare_seconds": None if search is None else total - search,
            "search_seconds": search,
        }


@dataclass(frozen=True)
class Enhsp:
    jar: Path
    configuration: str

    def command(self, domain: Path, problem: Path) -> list[str]:
        return ["java", "-jar", str(self.jar), "-o", str(domain), "-f", str(problem), "-planner", self.configuration]

    def read(self, output: str, exit_code: int) -> dict:
        """Its own figure is not always the task's metric, so the plan is returned to be priced."""
        steps = re.findall(r"^[\d.]+: (\(.*\))", output, re.MULTILINE)
        return {"steps": steps} if "Problem Solved" in output else {"unsolvable": "Problem unsolvable" in output}


def last_number(pattern: str, text: str) -> float | None:
    found = re.findall(pattern, text)
    return float(found[-1]) if found else None


def installed_peers(environment: Path) -> dict:
    """The peers in a virtual environment, by name."""
    python = environment / "bin" / "python"
    peers: dict = {}
    for driver in environment.glob("lib/*/site-packages/up_fast_downward/downward/fast-downward.py"):
        for alias in ("lama-first", "lama", "seq-opt-lmcut"):
            peers[alias] = Downward(python, driver, before=("--alias", alias))
        peers["lazy-ff"] = Downward(python, driver, after=("--search", LAZY_FF))
    for driver in environment.glob("lib/*/site-packages/up_symk/symk/fast-downward.py"):
        peers["symk"] = Downward(python, driver, after=("--search", "sym_bd()"))
    for program in environment.glob("bin/kairos"):
        peers["kairos"] = Kairos(program, ("--no-anytime",))
        peers["kairos-anytime"] = Kairos(program, ("--anytime", "--timeout", str(ANYTIME_SECONDS)))
    for jar in environment.glob("lib/*/site-packages/up_enhsp/ENHSP/enhsp.jar"):
        peers["enhsp"], peers["enhsp-optimal"] = Enhsp(jar, "sat-hmrphj"), Enhsp(jar, "opt-hrmax")
    return peers
