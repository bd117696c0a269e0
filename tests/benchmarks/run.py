"""Runs clew beside its peers, each as a whole process, and prints a table in Markdown.

    python tests/benchmarks/run.py [--runs N] [--limit SECONDS] [--no-peers] [NAME...]

A NAME picks the workloads whose names hold it. It needs `minizinc`, `fzn-gecode` and networkx.
"""

import argparse
import json
import math
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import CLEW, Meter, OverLimit, print_heading, print_row
from peers import gecode
from workloads import HERE, workloads

# `adapter` is CP-SAT behind clew's own reader, for instances that have no hand-written model.
COLUMNS = {"Gecode": ["gecode"], "classic": ["classic"], "CP-SAT": ["cpsat", "adapter"]}
COLUMNS |= {"other": ["pyconstraint", "graphs"]}


def measure(runner, workload, scratch, limit):
    meter, (name, *args) = Meter(scratch, limit), workload.model
    try:
        if runner in ("clew", "adapter"):
            solver = ["--solver", "cpsat"] if runner == "adapter" else []
            lines = meter([CLEW, *workload.clew, "--json", *solver], answers=(0, 1)).splitlines()
            records = list(map(json.loads, lines))
            answer, meter.solver = workload.read(records), max(r["solver"] for r in records)
        elif runner == "gecode":
            answer = getattr(gecode, name)(meter, *args)
        else:
            script = HERE / f"peers/{runner}.py"
            answer = json.loads(meter([sys.executable, script, name, *map(str, args)]))
    except OverLimit:
        meter.seconds = math.inf
        return meter
    if not workload.right(answer):
        raise SystemExit(f"{runner} is wrong on {workload.name}: {str(answer)[:200]}")
    return meter


def race(workload, scratch, options):
    """Each runner's runs, taken in turns. One that is far behind or very slow runs only once."""
    runs = {"clew": [measure("clew", workload, scratch, options.limit)]}
    fastest = math.inf
    for peer in [] if options.no_peers else workload.peers.split():
        limit = min(options.limit, math.ceil(2 * fastest + 1) if fastest < math.inf else math.inf)
        runs[peer] = [measure(peer, workload, scratch, limit)]
        fastest = min(fastest, runs[peer][0].seconds)
    for _ in range(options.runs - 1):
        for runner, meters in runs.items():
            if meters[0].seconds < 10 and (runner == "clew" or meters[0].seconds <= 1.5 * fastest):
                meters.append(measure(runner, workload, scratch, options.limit))
    return runs


def seconds(meters):
    return statistics.median(meter.seconds for meter in meters)


def cell(meters):
    if seconds(meters) == math.inf:
        return f">{meters[0].limit:.0f}"
    return f"{seconds(meters):.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--limit", type=int, default=60, help="CPU seconds for one run")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()

    def wanted(name):
        return any(part in name for part in options.names)

    print_heading("workload", "clew", *COLUMNS, "ratio", "MB: clew, CP-SAT or other")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for workload in workloads(Path(folder), wanted):
            if not wanted(workload.name):
                continue
            runs = race(workload, Path(folder), options)
            ours = runs.pop("clew")
            fastest = min(map(seconds, runs.values()), default=math.inf)
            at_least = fastest == math.inf  # every peer was stopped
            if at_least:
                fastest = min((meters[0].limit for meters in runs.values()), default=0)
            ratio, handed_over = fastest / seconds(ours), ours[0].solver == "cpsat"
            if fastest >= 0.3 and runs and not handed_over:
                ratios.append(ratio)
            peers = [next((cell(runs[p]) for p in ps if p in runs), "") for ps in COLUMNS.values()]
            rivals = [runs[p] for p in ("cpsat", "adapter", "graphs") if p in runs]
            memory = ", ".join(f"{meters[0].megabytes:.0f}" for meters in [ours, *rivals])
            name = workload.name + (" (handed to CP-SAT)" if handed_over else "")
            shown = f"{'>' if at_least else ''}{ratio:.1f}" if runs else ""
            print_row(name, cell(ours), *peers, shown, memory)
    if ratios and min(ratios):
        mean = statistics.geometric_mean(ratios)
        print(f"\nWhere the fastest peer takes 0.3 s or more ({len(ratios)} workloads):")
        print(
            f"the geometric mean of the ratios is {mean:.1f}, and the least is {min(ratios):.1f}."
        )


if __name__ == "__main__":
    main()
