"""The tables: a row for each puzzle, and one for each genre."""

import statistics
from dataclasses import dataclass

from benchmarks.measuring import print_heading, print_row

from .dataset import Entry
from .judging import RIGHT, first_verdict, is_fault, verdict
from .running import Run

HARD = 0.3  # below this many seconds for noqx, a ratio tells mostly of start-up
MARGIN = 0.1


@dataclass
class Race:
    """Runs for two solutions, and for numberlink also for one. None is a run that was not made."""

    entry: Entry
    ours: Run | None
    theirs: Run | None
    our_first: Run | None = None
    their_first: Run | None = None

    def __post_init__(self):
        self.verdict = verdict(self.entry, self.ours, self.theirs)


def _finished(run):
    return bool(run and run.finished)


def _time(run):
    if run is None:
        return ""
    if run.error:
        return "refused" if run.refused else "failed"
    return f"{run.seconds:.2f}" if run.finished else f">{run.seconds:.0f}"


def _ratio(ours, theirs):
    if not (ours and theirs) or ours.error or theirs.error:
        return ""
    if not (ours.finished or theirs.finished):
        return ""
    sign = "<" if not ours.finished else "" if theirs.finished else ">"
    return f"{sign}{theirs.seconds / ours.seconds:.2f}"


def print_puzzle_heading():
    print_heading("puzzle", "size", "clew", "noqx", "ratio", "to the first: clew, noqx", "answer")


def print_puzzle(race):
    entry, firsts = race.entry, [_time(race.our_first), _time(race.their_first)]
    said = [race.verdict, "" if _finished(race.ours) else first_verdict(entry, race.our_first)]
    print_row(
        *(entry.key, f"{entry.rows}x{entry.columns}", _time(race.ours), _time(race.theirs)),
        _ratio(race.ours, race.theirs),
        ", ".join(time or "-" for time in firsts) if any(firsts) else "",
        "; ".join(filter(None, said)),
    )


def _summary(runs, limit, named):
    """`runs` are (name, clew's, noqx's)."""
    pairs = [(name, ours, theirs) for name, ours, theirs in runs if ours and theirs]
    wins = sum(o.finished and (not t.finished or o.seconds < t.seconds) for _, o, t in pairs)
    theirs_done = [(name, ours, theirs) for name, ours, theirs in pairs if theirs.finished]
    hard = [(ours, theirs) for _, ours, theirs in theirs_done if theirs.seconds >= HARD]
    mean = ""
    if hard:
        ratios = [t.seconds / (o.seconds if o.finished else limit) for o, t in hard]
        sign = "" if all(ours.finished for ours, _ in hard) else "<"
        mean = f"{sign}{statistics.geometric_mean(ratios):.2f} over {len(hard)}"
    behind = [
        f"{name} ({_time(ours)}, {_time(theirs)})"
        for name, ours, theirs in theirs_done
        if not ours.finished or ours.seconds > theirs.seconds + MARGIN
    ]

    def finished(side):
        made = [run[side] for run in runs if run[side]]
        return f"{sum(run.finished for run in made)} of {len(made)}" if made else ""

    losses = ", ".join(behind) if named else len(behind)
    return len(runs), finished(1), finished(2), *((wins, mean, losses) if pairs else [""] * 3)


def print_genres(races, limit):
    print()
    print_heading(
        *("genre", "puzzles", "clew finishes", "noqx finishes", "clew wins"),
        f"ratio where noqx needs {HARD} s",
        f"over {MARGIN} s behind (clew, noqx)",
    )
    for genre in dict.fromkeys(race.entry.genre for race in races):
        own = [race for race in races if race.entry.genre == genre]
        print_row(genre, *_summary([(r.entry.name, r.ours, r.theirs) for r in own], limit, True))
        firsts = [(r.entry.name, r.our_first, r.their_first) for r in own]
        if any(ours or theirs for _, ours, theirs in firsts):
            print_row(f"{genre}, to the first (not in the total)", *_summary(firsts, limit, True))
    print_row("all", *_summary([(r.entry.key, r.ours, r.theirs) for r in races], limit, False))
    print("\nTimes are CPU seconds. The ratio is the geometric mean of noqx's time over clew's, on")
    print(f"puzzles that noqx finishes; one that clew does not counts as {limit} s, and gives `<`.")
    odd = [race for race in races if not race.verdict.startswith((RIGHT, "unfinished"))]
    if odd:
        print("\nNot simply as published:\n")
    for race in sorted(odd, key=lambda race: is_fault(race.verdict)):
        print(f"- {race.entry.key}: {race.verdict}")


def print_set_aside(aside, most=None):
    """`aside` has, for each genre, the names of its unusable entries by their reason."""
    if any(aside.values()):
        print("\nEntries that are not puzzles of the catalogue's rules, and were not run:\n")
    for genre, reasons in aside.items():
        for reason, names in reasons.items():
            more = ", ..." if most and len(names) > most else ""
            print(f"- {genre}, {reason}: {len(names)} ({', '.join(names[:most])}{more})")
