"""Values as words for people to read, and the room that they take."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeGuard

from ..model.marks import DIRECTIONS, Mark
from ..model.values import Cells, Value, spell

ARROWS: dict[str | None, str] = dict(zip(DIRECTIONS, "↖↑↗←→↙↓↘", strict=True))
# Controls, line separators, the marks that reorder a line, lone surrogates, and what XML forbids.
_UNSAFE = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def safe(text: str) -> str:
    """The text with its control characters spelt out, as `\\x1b`. Newlines and tabs stay."""
    if text.isprintable():
        return text
    import re

    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return text if text.isprintable() else safe(text).replace("\t", " ").replace("\n", " ")


def spreadsheet_cell(value: object) -> str:
    """An apostrophe marks as text what a spreadsheet would run as a formula."""
    if isinstance(value, str):
        return "'" * (text := one_line(value)).lstrip().startswith((*"=+-@'＝＋－＠",)) + text
    return "" if value is None else str(value).lower()


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def series(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def is_list(value: Value) -> TypeGuard[tuple[Value, ...]]:
    return type(value) in (tuple, list, range, Cells)


def word(value: Value) -> str:
    """A value on one safe line."""
    if type(value) is int:
        return str(value)
    if is_list(value):
        members = [f"[{word(member)}]" if is_list(member) else word(member) for member in value]
        return (", " if any(" " in member for member in members) else " ").join(members)
    return one_line(spell(value))


def members(value: Value) -> list[str]:
    return [word(m) for m in (value if is_list(value) else [value]) if m is not None]


def cluster(value: Value) -> list[str]:
    """The members of a list of two to four numbers, which share a cell; `?` passes for one."""
    if not is_list(value) or not 1 < len(value) < 5:
        return []
    return members(value) if all(type(m) is int or m == "?" for m in value) else []


def label(value: Value) -> str:
    """A value as it is written in a cell: `[12, "+"]` is `12+`, and `[1, 2]` is `1 2`."""
    if not is_list(value):
        return word(value)
    text = ""
    for member in members(value):
        apart = text[-1:].isalnum() and member[:1].isalnum() and member not in ("x", "X")
        text += " " * apart + member
    return text


def caption(mark: Mark) -> str:
    """Where there is no room to draw an arrow, it is a letter."""
    return label(mark.value) + ARROWS.get(mark.towards, "")


def width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(c) in "WF") for c in text
    )


def cut(text: str, size: int, dots: str = "…") -> str:
    """The text, or as much of it as goes in so many columns with the dots."""
    if width(text) <= size:
        return text
    text = text[:size]
    while text and width(text + dots) > size:
        text = text[:-1]
    return text.rstrip() + dots


def pad(text: str, size: int, right: bool = False) -> str:
    spaces = " " * (size - width(text))
    return spaces + text if right else text + spaces
