"""Runs one solver on one instance, for an allowance of wall-clock time."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass

from measuring import ENVIRONMENT

SOLVERS = ["backtrack", "auto", "cpsat", "ace"]
GRACE = 2  # seconds in which a stopped solver may print what it had found
ACE_STATUSES = {"SATISFIABLE": "solved", "OPTIMUM FOUND": "optimal", "UNSATISFIABLE": "unsolvable"}


@dataclass
class Run:
    """`status` is one of clew's, or `refused` or `failed`, of which `note` tells more."""

    status: str
    best: int | None = None
    bound: int | None = None
    note: str = ""
    seconds: float = 0.0
    finished: bool = False


def run(solver, file, optimises, options):
    if solver == "ace":
        command, read = ["java", "-jar", options.ace, file, "-npc"], _read_ace
    else:
        command = [options.clew, "solve", file, "--json", "--solver", solver, *options.options]
        command, read = [*command, "--time-limit", options.limit], _read_clew
    seconds, *ending = _allow(list(map(str, command)), options.limit, file.parent)
    in_time = seconds <= options.limit
    result = read(*ending, in_time)
    proofs = ("unsolvable", "optimal") if optimises else ("unsolvable", "optimal", "solved")
    result.seconds, result.finished = round(seconds, 3), in_time and result.status in proofs
    result.note = result.note.replace(f"{file.parent}/", "")
    return result


def _allow(command, limit, folder):
    """The seconds that it took, its exit status, and what it printed on each stream."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.monotonic()
        process = subprocess.Popen(
            command, stdout=output, stderr=errors, cwd=folder, env=os.environ | ENVIRONMENT
        )
        # `wait` with a timeout polls, which would add to the time.
        timers = [
            threading.Timer(limit, process.terminate),
            threading.Timer(limit + GRACE, process.kill),
        ]
        for timer in timers:
            timer.start()
        status = process.wait()
        seconds = time.monotonic() - start
        for timer in timers:
            timer.cancel()
        output.seek(0)
        errors.seek(0)
        return seconds, status, output.read(), errors.read()


def _read_clew(status, output, errors, in_time):
    said = errors.strip().splitlines() or [""]
    if status == 2:
        return Run("refused", note=next((s for s in said if s.startswith("error")), said[0]))
    if status in (0, 1, 3, 143) and output.endswith("\n"):
        record = json.loads(output)
        return Run(record["status"], record["best"], record["bound"], record["solver"] or "")
    if not in_time and status in (3, 143, -9, -15):
        return Run("unknown", note="stopped before it printed anything")
    return Run("failed", note=f"exit status {status}: {said[-1]}")


def _read_ace(status, output, errors, in_time):
    values = re.findall(r"(?m)^o (-?[\d,]+)\s", output)
    best = int(values[-1].replace(",", "")) if values else None
    said = re.search(r"(?m)^s ([A-Z ]*[A-Z])", output)
    found = ACE_STATUSES.get(said and said[1], "solved" if values else "unknown")
    # It has no limit of its own, so an early end without a proof is a failure.
    if in_time and (found == "unknown" or (found == "solved" and values)):
        lines = errors.strip().splitlines()[:1] or output.strip().splitlines()[-1:]
        return Run("failed", best, note=f"exit status {status}: {''.join(lines)[:200]}")
    return Run(found, best)
