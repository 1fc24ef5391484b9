"""Run the language tests under every kind of fault, with the injector of tests/stress/host."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tools.board import ROOT
from tools.scripts import language_scripts

INJECTOR = ROOT / "build/host-checked/stress"
KINDS = ["collect", "pause", "pause-on-own-stack", "abort", "interrupt", "overflow", "fail-once",
         "fail-onward"]
# When memory is short, a set makes do with a smaller table, and then iterates in another order.
ANY_OUTPUT = {("fail-once", "set/order.py")}
EVERY_VISIT = 2 ** 32 - 1
# Each case runs the rest of its script, so past this many points only the first visits to each place suffer.
# A collection is no case of its own, so it can come more often.
MOST_POINTS = 10000
VISITS_IN_LONG_SCRIPTS = {kind: 10 if kind == "collect" else 1 for kind in KINDS}


class Plan(NamedTuple):
    """Which points suffer a fault; see tests/stress/host/faults.h."""
    visits: int = EVERY_VISIT
    one_in: int = 1
    seed: int = 0


class Outcome(NamedTuple):
    points: int
    cases: int
    failure: str


def inject(kind: str, script: Path, plan: Plan, injector: Path = INJECTOR) -> Outcome:
    name = f"{script.parent.name}/{script.name}"
    expected = [] if (kind, name) in ANY_OUTPUT else [script.with_suffix(".out")]
    command = [str(word) for word in (injector, kind, *plan, script, *expected)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    points, cases = map(int, done.stdout.split() or "00")
    return Outcome(points, cases, f"FAILED: {' '.join(command)}\n{done.stderr}" if done.returncode else "")


def sweep(kind: str, scripts: Sequence[Path], plan: Plan, injector: Path, jobs: int) -> bool:
    """If the plan has no visits, each script gets as many as its length allows."""
    def run(script: Path) -> Outcome:
        outcome = inject(kind, script, plan, injector)
        if plan.visits or outcome.failure or outcome.cases == outcome.points:
            return outcome
        visits = EVERY_VISIT if outcome.points <= MOST_POINTS else VISITS_IN_LONG_SCRIPTS[kind]
        return inject(kind, script, plan._replace(visits=visits), injector)

    points = cases = whole = failures = 0
    with ThreadPoolExecutor(jobs) as pool:
        for outcome in pool.map(run, scripts):
            whole += outcome.cases == outcome.points and not outcome.failure
            points += outcome.points
            cases += outcome.cases
            if outcome.failure:
                failures += 1
                print(outcome.failure, flush=True)
    print(f"{kind}: {cases} of {points} points; all of them in {whole} of {len(scripts)} scripts; "
          f"{failures} failed", flush=True)
    return not failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, default=language_scripts())
    parser.add_argument("--kind", action="append", choices=KINDS, help="all of them if not given")
    parser.add_argument("--visits", type=int, default=0, help="the most faults at any one place in a script")
    parser.add_argument("--one-in", type=int, default=1, help="choose a sample of the points")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--injector", type=Path, default=INJECTOR)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    scripts = [script.resolve() for script in options.scripts]
    plan = Plan(options.visits, options.one_in, options.seed)
    return not all([sweep(kind, scripts, plan, options.injector, options.jobs)
                    for kind in options.kind or KINDS])


if __name__ == "__main__":
    sys.exit(main())
