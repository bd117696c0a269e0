"""Files, and bytes from elsewhere, to text."""

from __future__ import annotations

import re
import stat
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from ..model import limits
from ..model.errors import InputError, LimitError, Place
from .document import Source

FORMATS = """clew reads text: YAML and JSON; grids, typed or as CSV; Moving AI maps; `.non` files;
graphs as lists of edges, matrices, towns with coordinates, DIMACS and TSPLIB;
a table may be a workbook, but for anything else save a workbook as CSV"""
# One code page for each script: those of the Latin one cannot be told apart in a short file.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS += ["cp1252", "cp1251", "cp932", "gb18030", "cp949"]
_ARCHIVES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods files start, and .xls


class Workbook(Source):
    """A file of sheets. Only tables are read from one, so whoever asks for its text is refused."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        raise InputError("this is not a text file", Place(self.name), FORMATS)


def read_source(path: Path) -> Source:
    """The text of a file, with no byte-order mark and `\\n` for line ends."""
    return decode_source(str(path), read_bytes(path))


def read_bytes(path: Path) -> bytes:
    place = Place(str(path))
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise InputError(f"this is {what}, not a file", place)
        with path.open("rb") as file:
            return _within_limit(str(path), file.read(limits.FILE_BYTES + 1))
    except FileNotFoundError:
        raise InputError("there is no such file", place) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"this file cannot be read: {reason}", place) from None


def _within_limit(name: str, content: bytes) -> bytes:
    if len(content) > limits.FILE_BYTES:
        message = f"this file is larger than the limit of {limits.FILE_BYTES >> 20} MB"
        raise LimitError(message, Place(name))
    return content


def decode_source(name: str, content: bytes) -> Source:
    """As `read_source`, for bytes from elsewhere, such as standard input."""
    if _within_limit(name, content).startswith(_ARCHIVES):
        return Workbook(name, content)
    text = content.decode(_encoding(content, Place(name)))
    if text.startswith("```"):
        mend = "delete this line, and the one that closes it"
        raise InputError("this file starts with a Markdown fence", Place(name, 1), mend)
    return Source(name, plain_text(text))


def _encoding(content: bytes, place: Place) -> str:
    if b"\0" not in content and content.decode(errors="ignore").encode() == content:
        return "utf-8-sig"  # without the import, which would nearly double the start-up time
    import chardet

    found = chardet.detect(
        content, max_bytes=len(content), include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if not found["encoding"] or "\0" in content.decode(found["encoding"]):
        raise InputError("this is not a text file", place, FORMATS)
    return found["encoding"]


def plain_text(text: str) -> str:
    """With one kind of line end and of space, and each accented letter as one mark."""
    if not text.isascii():
        text = re.sub("[\xa0\u2007\u202f]", " ", normalize("NFC", text))
    return text.replace("\r\n", "\n").replace("\r", "\n")
