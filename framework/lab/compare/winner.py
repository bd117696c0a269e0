"""Who won a case. Time is the one thing that all solvers spend, so it goes by time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...view.words import counted, series
from ..verdict import best_value, verdict_of
from .table import Entry

# One run is timed once, and the first may pay for warming up. Times tie within this much.
_NOISE_FACTOR, _NOISE_SECONDS = 1.25, 0.02


class Decision(NamedTuple):
    winners: list[str]  # several, in a tie
    sentence: str


def decide(entries: Sequence[Entry]) -> Decision:
    """Nobody wins with no rival, where answers clash, or by being stopped with nothing to show."""
    rivals = [entry for entry in entries if entry.fate != "refused"]
    cut_short = any(entry.outcome.end == "interrupted" for entry in entries)
    if len(rivals) < 2 or cut_short or verdict_of(entry.outcome for entry in entries).clashes:
        return Decision([], "")
    return _by_time(rivals) if any(entry.finished for entry in rivals) else _by_value(rivals)


def tally(decisions: Sequence[Decision]) -> str:
    wins = Counter(winners[0] for winners, _ in decisions if len(winners) == 1)
    parts = [f"{solver} won {amount:,}" for solver, amount in wins.most_common()]
    if ties := sum(len(winners) > 1 for winners, _ in decisions):
        parts.append("1 was a tie" if ties == 1 else f"{ties:,} were ties")
    if undecided := sum(not winners for winners, _ in decisions):
        parts.append(f"nobody won {undecided:,}")
    return f"Of {counted(len(decisions), 'case')}, {series(parts)}."


def _by_time(rivals: Sequence[Entry]) -> Decision:
    times = {entry.solver: entry.outcome.seconds or 0 for entry in rivals if entry.finished}
    first, *others = sorted(times, key=times.__getitem__)
    if not others:
        return Decision([first], f"{first} won: it alone finished.")
    close = _NOISE_FACTOR * times[first] + _NOISE_SECONDS
    tied = [solver for solver in times if times[solver] <= close]
    if tied[1:]:
        who = f"All {len(tied)}" if len(tied) == len(rivals) > 2 else series(tied)
        return Decision(tied, f"{who} tied, with times too close to tell apart.")
    against = f"against {times[others[0]]:.3f} s for {others[0]}"
    return Decision([first], f"{first} won, in {times[first]:.3f} s {against}.")


def _by_value(rivals: Sequence[Entry]) -> Decision:
    best = best_value(entry.outcome for entry in rivals)
    # A count of the best solutions may be stopped after the proof.
    if best is None or any(entry.outcome.bound == best for entry in rivals):
        return Decision([], "")
    winners = [entry.solver for entry in rivals if entry.outcome.best == best]
    verb = "tied" if winners[1:] else "won"
    return Decision(winners, f"{series(winners)} {verb} on value, at {best}, which nobody proved.")
