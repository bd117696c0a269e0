"""Writing files that are never left half-written."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from ..model.errors import InputError
from .words import one_line

EXTENSIONS = (".svg", ".png", ".html", ".txt", ".csv")  # that scenes are written as


def check_output(path: Path, extensions: Sequence[str] = EXTENSIONS) -> None:
    """Refuse a file that could not be written, before any work is spent on its content."""
    if path.suffix.lower() not in extensions:
        kinds = ", ".join(extensions)
        raise InputError(f"cannot write {one_line(str(path))}: the name must end in one of {kinds}")
    if not os.path.isdir(path.parent):
        raise InputError(one_line(f"cannot write {path}: there is no folder {path.parent}"))
    if os.path.isdir(path):
        raise InputError(one_line(f"cannot write {path}: it is a folder"))
    if path.suffix.lower() == ".png":  # the packages that draw one may be missing
        import_module(".picture.png", __package__)
    with _writing(path) as old:
        if old and (_stream_behind(old) or not stat.S_ISREG(old.st_mode)):
            return
        with _draft(Path(os.path.realpath(path)), old):
            pass


def write_file(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a failure leaves what was there."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with _writing(path) as old:
        if old and (stream := _stream_behind(old)):
            sys.stdout.flush()
            with open(stream, "wb", closefd=False) as file:
                file.write(data)
        elif old and not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)  # a device or a pipe cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), data, old)


@contextmanager
def _writing(path: Path) -> Iterator[os.stat_result | None]:
    """Gives the status of the file that is there, and turns a failure into an `InputError`."""
    try:
        try:
            old = os.stat(path)
        except FileNotFoundError:
            old = None
        yield old
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise InputError(one_line(f"cannot write {path}: {reason}")) from None


def _stream_behind(status: os.stat_result) -> int | None:
    """Standard output or error, if this is their file: replacing it would lose what they hold."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    with _draft(target, old) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        file.close()
        os.replace(file.name, target)


@contextmanager
def _draft(target: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    """A new file beside the target, which is removed unless it has been renamed."""
    if old:
        os.close(os.open(target, os.O_WRONLY))  # a rename alone would overwrite a read-only file
    draft = target.with_name(f".clew-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if old:
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            yield file
    finally:
        with suppress(OSError):
            draft.unlink()
