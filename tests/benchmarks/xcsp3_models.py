"""Runs clew's solvers and ACE on the instances of CLEW_DATA/xcsp3-models, and reports in Markdown.

CLEW_ACE names ACE's jar. The exit status is 1 if solvers disagree or clew fails.
"""

import argparse
import lzma
import os
import re
import shlex
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue
from random import Random

from measuring import CLEW, path_from, print_heading, print_row, read_results, write_results
from xcsp3_race.report import cell, disagreements, print_report
from xcsp3_race.running import SOLVERS, Run, run


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--sample", type=int, help="this many instances, in place of all")
    add("--seed", type=int, default=1)
    add("--names", nargs="+", help="only these instances")
    add("--limit", type=float, default=8.0, help="wall-clock seconds for one run, with reading")
    add("--solvers", nargs="*", choices=SOLVERS, default=SOLVERS, help="with none, only reports")
    add("--clew", default=CLEW, help="the executable")
    add("--options", type=shlex.split, default=[], help="more for clew: --options='--seed 2'")
    add("--jobs", type=int, default=1, help="runs at once, each pinned to a core")
    add("--results", type=Path, help="a JSON file to add to; its other solvers are reported too")
    add("--resume", action="store_true", help="do not repeat the runs that --results holds")
    options = parser.parse_args()
    if not 1 <= options.jobs <= len(os.sched_getaffinity(0)):
        parser.error("--jobs is from 1 to the number of cores")
    if options.limit <= 0 or (options.sample is not None and options.sample < 1):
        parser.error("--limit and --sample are above 0")
    if not shutil.which(options.clew):
        parser.error(f"{options.clew} is not an executable")
    options.clew = os.path.abspath(shutil.which(options.clew))
    if "ace" in options.solvers:
        options.ace = path_from("CLEW_ACE")
        if not shutil.which("java"):
            parser.error("ACE needs java")
    return options


def choose(options):
    folder = path_from("CLEW_DATA") / "xcsp3-models"
    files = {file.name.removesuffix(".xml.lzma"): file for file in folder.glob("*.xml.lzma")}
    names = sorted(set(options.names or files))
    if not files or set(names) - set(files):
        raise SystemExit(f"{folder} lacks {', '.join(set(names) - set(files)) or 'instances'}")
    if options.sample:  # a larger sample holds a smaller one
        Random(options.seed).shuffle(names)
        names = sorted(names[: options.sample])
    return {name: files[name] for name in names}


def race(packed, solvers, options):
    """The objective's sense, and each solver's run. All of them get the file unpacked."""
    text = lzma.decompress(packed.read_bytes())
    objective = re.search(rb"<(minimize|maximize)([^>]*)>", text)
    sense = objective and ("lex" if b'"lex"' in objective[2] else objective[1].decode())
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / packed.stem).write_bytes(text)
        return sense, {solver: run(solver, file, bool(sense), options) for solver in solvers}


def pinned_pool(jobs):
    """Each thread has a core, which the processes that it starts inherit."""
    cores = SimpleQueue()
    for core in sorted(os.sched_getaffinity(0), reverse=True):
        cores.put(core)
    return ThreadPoolExecutor(jobs, initializer=lambda: os.sched_setaffinity(0, {cores.get()}))


def main():
    options = arguments()
    files, stored, results = choose(options), read_results(options.results), {}
    known = stored.setdefault(f"{options.limit:g} s", {})

    def work(name):
        done = known.get(name, {}) if options.resume else {}
        return race(files[name], [s for s in options.solvers if s not in done], options)

    print_heading("instance: seconds (best value)", *SOLVERS, "")
    pool = pinned_pool(options.jobs)
    try:
        for name, (sense, fresh) in zip(files, pool.map(work, files), strict=True):
            runs = {solver: Run(**old) for solver, old in known.get(name, {}).items()} | fresh
            results[name] = sense, runs
            if options.results and fresh:
                known[name] = {solver: asdict(its) for solver, its in runs.items()}
                write_results(options.results, stored)
            alarm = "!!! DISAGREE !!!" if any(disagreements(sense, runs)) else ""
            print_row(name, *(cell(runs.get(solver)) for solver in SOLVERS), alarm)
    finally:
        pool.shutdown(cancel_futures=True)
    return 0 if print_report(results, options.limit) else 1


if __name__ == "__main__":
    sys.exit(main())
