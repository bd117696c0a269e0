"""What the benchmarks share: timing whole processes, and printing and keeping the results."""

import json
import math
import os
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

CLEW = str(Path(sys.executable).with_name("clew"))
ENVIRONMENT = {"CLEW_REQUIRE_COMPILED": "1", "PYTHONUNBUFFERED": ""}


class OverLimit(Exception):
    pass


class Failed(SystemExit):
    """A process ended without an answer. Unless it is caught, so does the benchmark."""

    def __init__(self, command, status, errors):
        super().__init__(f"{command} ended with {status}:\n{errors}")
        self.status, self.errors = status, errors


class Meter:
    """Runs processes, adding up their CPU time and keeping their peak memory.

    A program whose child meets the limit may end in any way, so a late failure counts as that.
    Under `strict` only being killed does, and a late crash is still a crash.
    """

    def __init__(self, scratch, limit, strict=False):
        self.scratch, self.limit, self.strict = scratch, limit, strict
        self.seconds = self.megabytes = 0.0
        self.solver = ""

    def __call__(self, command, text=None, suffix="", answers=(0,)):
        """What the command prints. `answers` are the exit statuses with which it has answered."""
        if text is not None:
            (model := self.scratch / f"model{suffix}").write_text(text)
            command = [*command, str(model)]
        allowed = max(1, math.ceil(self.limit - self.seconds))
        with open(self.scratch / "output", "w+") as output, tempfile.TemporaryFile("w+") as errors:
            process = subprocess.Popen(
                command,
                stdout=output,
                stderr=errors,
                env=os.environ | ENVIRONMENT,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (allowed, allowed)),
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            self.seconds += usage.ru_utime + usage.ru_stime
            self.megabytes = max(self.megabytes, usage.ru_maxrss / 1024)
            killed = process.returncode in (-signal.SIGKILL, -signal.SIGXCPU)
            stopped = killed if self.strict else process.returncode not in answers
            # Linux counts towards the limit coarsely, so keep the time that was really used.
            if stopped and self.seconds >= 0.5 * self.limit:
                self.limit = self.seconds
                raise OverLimit
            errors.seek(0)
            if process.returncode not in answers:
                raise Failed(command, process.returncode, errors.read())
            output.seek(0)
            return output.read()


def path_from(variable):
    if not os.environ.get(variable) or not Path(os.environ[variable]).exists():
        raise SystemExit(f"{variable} is not set, or names nothing that exists: see docs/speed.md")
    return Path(os.environ[variable]).resolve()


def print_row(*cells):
    print("|", " | ".join(str(cell).replace("|", "\\|") for cell in cells), "|", flush=True)


def print_heading(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))


def read_results(file):
    return json.loads(file.read_text()) if file and file.exists() else {}


def write_results(file, results):
    """An interrupted run leaves a whole file."""
    draft = file.with_name(f"{file.name}.part")
    draft.write_text(json.dumps(results, indent=1, sort_keys=True))
    draft.replace(file)
