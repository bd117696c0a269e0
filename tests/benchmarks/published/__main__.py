"""Solves published puzzles and proves them unique, beside noqx, and prints tables in Markdown.

CLEW_PUZZLEKIT and CLEW_NOQX name checkouts of puzzlekit-dataset and of noqx, which needs clingo.
The exit status is 1 if an answer is wrong or in doubt, or a solver refuses a puzzle or fails.
"""

import argparse
import shlex
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from benchmarks.measuring import CLEW, path_from, read_results, write_results
from benchmarks.published import report, running
from benchmarks.published.converting import usable, write
from benchmarks.published.dataset import FOLDERS, entries, sample
from benchmarks.published.growing import grow_all
from benchmarks.published.judging import is_fault
from benchmarks.published.loading import load_all


def arguments():
    parser = argparse.ArgumentParser(prog="published", description=__doc__)
    add = parser.add_argument
    add("--genres", nargs="+", choices=FOLDERS, default=list(FOLDERS), metavar="GENRE")
    add("--each", type=int, default=8, help="puzzles of each genre")
    add("--seed", type=int, default=1)
    add("--names", nargs="+", help="these entries, as NAME or GENRE/NAME, in place of a sample")
    add("--limit", type=int, default=10, help="CPU seconds for one run")
    add("--clew", default=CLEW, help="the executable")
    add("--solver", default="backtrack")
    add("--options", type=shlex.split, default=[], help="more for clew: --options='--seed 2'")
    add("--only", choices=["clew", "noqx"])
    add("--peer-times", type=Path, help="a JSON file that noqx's runs add to and --only clew reads")
    add("--keep", type=Path, help="a folder in which to leave the data files")
    add("--load", action="store_true", help="only compile every entry, with this Python's clew")
    add("--growth", action="store_true", help="only compile, on two sizes of each genre's board")
    options = parser.parse_args()
    if options.each < 1 or options.limit < 1:
        parser.error("--each and --limit are at least 1")
    if not shutil.which(options.clew):
        parser.error(f"{options.clew} is not an executable")
    if options.only == "clew" and options.peer_times and not options.peer_times.exists():
        parser.error(f"{options.peer_times} does not exist; a run with noqx writes it")
    return options


def choose(options):
    """Each genre's entries to run, and those that cannot be."""
    checkout, chosen, aside = path_from("CLEW_PUZZLEKIT"), {}, {}
    unknown = set(names := options.names or ())
    for genre in options.genres:
        found = [e for e in entries(checkout, genre) if not names or {e.name, e.key} & set(names)]
        unknown -= {name for entry in found for name in (entry.name, entry.key)}
        kept, aside[genre] = usable(found)
        if kept:
            whole = names or options.load
            chosen[genre] = kept if whole else sample(kept, options.each, f"{genre} {options.seed}")
    if unknown:
        raise SystemExit(f"no entry is called {', '.join(sorted(unknown))}")
    return chosen, aside


def race_all(chosen, scratch, options):
    checkout = None if options.only == "clew" else path_from("CLEW_NOQX")
    known, races = read_results(options.peer_times), []

    def peer(entry, solutions):
        key = f"{entry.key}, up to {solutions}"
        if checkout is None:
            return running.Run(**known[key]) if key in known else None
        run = running.noqx(entry, checkout, solutions, scratch, options.limit)
        if run and options.peer_times:
            known[key] = asdict(run)
            write_results(options.peer_times, known)
        return run

    report.print_puzzle_heading()
    for entry in (entry for genre in chosen.values() for entry in genre):
        file, runs = write(entry, options.keep or scratch), []
        for solutions in (2, 1) if entry.genre == "numberlink" else (2,):
            skip = options.only == "noqx"
            runs.append(None if skip else running.clew(entry, file, solutions, scratch, options))
            runs.append(peer(entry, solutions))
        races.append(report.Race(entry, *runs))
        report.print_puzzle(races[-1])
    report.print_genres(races, options.limit)
    return not any(is_fault(race.verdict) for race in races)


def main():
    options = arguments()
    chosen, aside = choose(options)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        if options.load:
            sound = load_all(chosen, options.keep or Path(folder))
        elif options.growth:
            grow_all(chosen, Path(folder))
            return 0
        else:
            sound = race_all(chosen, Path(folder), options)
    report.print_set_aside(aside, most=None if options.load or options.names else 3)
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
