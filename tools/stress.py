"""Run the language tests under every kind of fault, with the injector of tests/stress/host."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tools.board import ROOT
from tools.scripts import language_scripts, large_scripts

INJECTOR = ROOT / "build/host-checked/stress"
KINDS = ["collect", "pause", "pause-on-own-stack", "abort", "interrupt", "overflow", "fail-once",
         "fail-onward"]
# When memory is short, a set makes do with a smaller table, and then iterates in another order.
ANY_OUTPUT = {("fail-once", "set/order.py")}
EVERY_VISIT = 2 ** 32 - 1
# A case costs as much as its script's data, so in tests/large only the first visits to each place suffer.
# A collection is no case of its own, so it can come more often.
VISITS_IN_LARGE_SCRIPTS = {kind: 10 if kind == "collect" else 1 for kind in KINDS}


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


def report(title: str, jobs: Sequence[Future[Outcome]]) -> bool:
    points = cases = failures = 0
    for outcome in (job.result() for job in jobs):
        points += outcome.points
        cases += outcome.cases
        if outcome.failure:
            failures += 1
            print(outcome.failure, flush=True)
    print(f"{title}: {cases} of {points} points in {len(jobs)} scripts; {failures} failed", flush=True)
    return not failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, help="tests/language and tests/large if not given")
    parser.add_argument("--kind", action="append", choices=KINDS, help="all of them if not given")
    parser.add_argument("--visits", type=int, default=EVERY_VISIT, help="the most faults at any one place")
    parser.add_argument("--one-in", type=int, default=1, help="choose a sample of the points")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--injector", type=Path, default=INJECTOR)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    plan = Plan(options.visits, options.one_in, options.seed)
    scripts = [script.resolve() for script in options.scripts]
    sweeps = [(kind, kind, scripts or language_scripts(), plan) for kind in options.kind or KINDS]
    if not scripts:
        sweeps += [(f"{kind}, large", kind, large_scripts(), plan._replace(visits=visits))
                   for kind, visits in VISITS_IN_LARGE_SCRIPTS.items() if kind in (options.kind or KINDS)]
    with ThreadPoolExecutor(options.jobs) as pool:
        jobs = {title: [pool.submit(inject, kind, script, plan, options.injector) for script in chosen]
                for title, kind, chosen, plan in sweeps}
        return not all([report(title, started) for title, started in jobs.items()])


if __name__ == "__main__":
    sys.exit(main())
