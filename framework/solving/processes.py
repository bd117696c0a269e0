"""Workers on this machine. They never outlive the process that started them.

`multiprocessing` is not used: it runs the caller's script again in each worker, takes longer to
import than a small search does, and leaves its workers behind when their parent is killed.
"""

from __future__ import annotations

import _thread
import gc
import os
import pickle
import select
import signal
import sys
from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NoReturn

from ..model.errors import InputError
from ..model.pool import Pool, Work, attempt, received

_TRIES = 3  # workers that may die on one task
# A fork is ready at once and needs nothing pickled. Apple's libraries do not survive one.
FORKS = sys.platform == "linux"
_START = "import sys; sys.path[:] = sys.argv[4:]; from {} import serve; serve(None, *sys.argv[1:4])"
# Workers block these. One that is sent to every process is their parent's to act on.
_STOPS = signal.SIGINT, signal.SIGTERM
# Our ends of all pipes. A fork closes them, or its siblings would not notice our death.
_ours: set[int] = set()


class Child:
    """A process that answers each task that it is sent. It leads a process group of its own, so
    that Ctrl-C comes only to its parent, and whatever it starts ends with it."""

    def __init__(self, work: Work, fork: bool) -> None:
        if os.name != "posix":
            raise InputError("worker processes need Linux or macOS", mend="on Windows, use WSL")
        packed = b"" if fork else pack(work)
        (tasks, sending), (receiving, results), (lifeline, held) = os.pipe(), os.pipe(), os.pipe()
        self._ends, theirs = (sending, receiving, held), (tasks, results, lifeline)
        _ours.update(self._ends)
        try:
            self.pid = _fork(work, theirs) if fork else _spawn(theirs)
        except BaseException:
            self._close_ends()
            raise
        finally:
            for end in theirs:
                os.close(end)
        self._unsent = packed

    def fileno(self) -> int:
        return self._ends[1]

    def send(self, task: object) -> None:
        data, self._unsent = self._unsent + pickle.dumps(task), b""
        # If it has died, `receive` will say so.
        with suppress(BrokenPipeError), open(self._ends[0], "wb", closefd=False) as pipe:
            pipe.write(data)

    def receive(self) -> Any:
        """Raises `EOFError` if it has died."""
        try:
            with open(self.fileno(), "rb", closefd=False) as pipe:
                return pickle.load(pipe)
        except pickle.UnpicklingError:
            raise EOFError from None

    def kill(self) -> None:
        for kill in (os.kill, os.killpg):  # it may not have made its group yet
            with suppress(ProcessLookupError, PermissionError):
                kill(self.pid, signal.SIGKILL)

    def end(self) -> tuple[int, Any]:
        """Kill it, if it still runs. Gives its exit code, and what `os.wait4` says that it used."""
        self.kill()
        self._close_ends()
        _, status, usage = os.wait4(self.pid, 0)
        return os.waitstatus_to_exitcode(status), usage

    def _close_ends(self) -> None:
        _ours.difference_update(self._ends)
        for end in self._ends:
            os.close(end)


def answering(children: Iterable[Child], seconds: float) -> list[Child]:
    """Those that have a result, or have died, after waiting at most this long for one."""
    poll, by_pipe = select.poll(), {child.fileno(): child for child in children}
    for pipe in by_pipe:
        poll.register(pipe, select.POLLIN)
    return [by_pipe[pipe] for pipe, _ in poll.poll(1000 * seconds)]


def pack(work: object) -> bytes:
    try:
        return pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        mend = "put the plug-in in a file, and name it as `my.py:name`"
        raise InputError(f"this cannot be sent to a worker: {error}", mend=mend) from None


def _fork(work: Work, ends: tuple[int, int, int]) -> int:
    _flush()
    # A signal in the fork's first moments would unwind its copy of our stack.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        if pid := os.fork():
            return pid
        try:
            gc.freeze()  # our garbage is not the fork's to finalise
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            while _ours:
                os.close(_ours.pop())
            serve(work, *ends)
        finally:
            os._exit(1)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _spawn(ends: tuple[int, int, int]) -> int:
    for end in ends:
        os.set_inheritable(end, True)
    # -P keeps the current folder off the path until ours is in place.
    command = [sys.executable, "-P", "-c", _START.format(__name__), *map(str, ends), *sys.path]
    return os.posix_spawn(sys.executable, command, os.environ, setpgroup=0, setsigmask=_STOPS)


def serve(work: Work | None, *ends: int | str) -> NoReturn:
    """A child's whole life. Without `work`, that is the first thing to be read."""
    tasks, results, lifeline = map(int, ends)
    for end in (tasks, results, lifeline):
        os.set_inheritable(end, False)
    _ours.update((tasks, results, lifeline))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _thread.start_new_thread(_die_with_parent, (lifeline,))
    # No `with`: a fork of this process closes these pipes itself.
    inbox, outbox = os.fdopen(tasks, "rb", closefd=False), os.fdopen(results, "wb", closefd=False)
    with suppress(EOFError, BrokenPipeError):
        work = work or pickle.load(inbox)
        while True:
            result = attempt(work, pickle.load(inbox), lambda: None)
            _flush()
            pickle.dump(result, outbox)
            outbox.flush()
    os._exit(0)


def _die_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)  # nothing is ever written: it returns when the other end closes
    os.killpg(0, signal.SIGKILL)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()


class Processes(Pool):
    """Workers start as they are needed. One that dies is replaced, and its task done again."""

    def __init__(self, work: Work, size: int, fork: bool | None = None) -> None:
        self.size, self._work, self._fork = size, work, FORKS if fork is None else fork
        self._waiting: deque[tuple[int, object]] = deque()
        self._children: dict[Child, tuple[int, object] | None] = {}  # and what each is doing
        self._deaths: Counter[int] = Counter()

    def submit(self, ticket: int, task: object) -> None:
        self._waiting.append((ticket, task))
        self._dispatch()

    def collect(self, seconds: float) -> dict[int, Any]:
        results = {}
        for child in answering(self._children, seconds):
            job = self._children[child]
            try:
                result = child.receive()
            except EOFError:
                self._bury(child)
            else:
                assert job
                results[job[0]], self._children[child] = received(result), None
        self._dispatch()
        return results

    def close(self) -> None:
        for child in self._children:
            child.kill()
        while self._children:
            self._children.popitem()[0].end()

    def _bury(self, child: Child) -> None:
        job = self._children.pop(child)
        code, _ = child.end()
        if job:
            self._waiting.appendleft(job)
            self._deaths[job[0]] += 1
            if self._deaths[job[0]] == _TRIES:
                raise InputError(
                    f"{_TRIES} workers in turn ended on the same task, the last {fate(code)}",
                    mend="there may be too little memory for so many workers, or a plug-in crashes",
                )

    def _dispatch(self) -> None:
        while self._waiting:
            child = next((child for child, job in self._children.items() if not job), None)
            if not child and len(self._children) == self.size:
                return
            try:
                child = child or Child(self._work, self._fork)
            except OSError as error:
                message = f"cannot start worker {len(self._children) + 1}: {error.strerror}"
                raise InputError(message, mend="ask for fewer with --workers") from None
            job = self._children[child] = self._waiting.popleft()
            child.send(job[1])


def fate(code: int) -> str:
    """How a process ended, from its exit code."""
    return f"by signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"with status {code}"
