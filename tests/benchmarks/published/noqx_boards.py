"""Draws an entry as noqx's editor would, and reads the atoms of noqx's models back as answers.

noqx counts cells from 0. It has no jigsaw sudoku, and its killer cages may repeat a digit, which
is another puzzle.
"""

import re

from support.genres import beside, board, groups, pieces

from .answers import bridges, islands_of
from .converting import parameters

# Where a genre has two modules, both run and the faster counts.
MODULES = {
    **{genre: [genre] for genre in ("slitherlink", "masyu", "hashi", "nurikabe", "shikaku")},
    **{genre: [genre] for genre in ("akari", "hitori", "nonogram", "sudoku", "kakuro", "kenken")},
    "numberlink": ["numlin_bit", "numlin"],
    "star-battle": ["starbattle"],
    "minesweeper": ["mines"],
    "skyscrapers": ["skyscrapers"],
}
BLACK = 2
PEARLS = {"w": "circle_L__1", "b": "circle_L__2"}


def modules(entry):
    """Those that have the entry's rules."""
    given = parameters(entry)
    if entry.genre == "sudoku" and entry.rows > 9:
        return []
    # noqx knows a region only by its borders.
    regions = given.get("areas") or given.get("cages") or {}
    if None in regions.values() or any(pieces(cells)[1:] for cells in groups(regions).values()):
        return []
    return MODULES.get(entry.genre, [])


def drawing(entry):
    layers = DRAWERS.get(entry.genre, _plain)(**parameters(entry))
    settings = layers.pop("parameters", {})
    return {"size": [entry.rows, entry.columns], "parameters": settings} | {
        layer: [[[r - 1, c - 1, *rest], value] for (r, c, *rest), value in items.items()]
        for layer, items in layers.items()
    }


def _plain(clues):
    return {"text": {cell: mark for cell, mark in clues.items() if isinstance(mark, int)}}


def _borders(regions):
    return {
        (r, c, side): True
        for (r, c), mark in regions.items()
        for side, other in (("top", (r - 1, c)), ("left", (r, c - 1)))
        if regions.get(other, mark) != mark
    }


def _numberlink(clues):
    # By default noqx assumes that lines fill the grid and make no U-turn. Neither is a rule.
    return _plain(clues) | {"parameters": {"visit_all": False, "no_2x2": False}}


def _masyu(clues):
    return {"symbol": {cell: PEARLS[mark] for cell, mark in clues.items() if mark}}


def _akari(clues):
    return _plain(clues) | {"surface": {c: BLACK for c, mark in clues.items() if mark is not None}}


def _star_battle(areas, stars):
    return {"edge": _borders(areas), "parameters": {"stars": str(stars)}}


def _minesweeper(clues, mines):
    return _plain(clues) | {"parameters": {"mine_count": str(mines)}}


def _nonogram(across, down):
    text = {}
    for r, runs in enumerate(across, 1):
        text |= {(r, -i): run for i, run in enumerate(runs[::-1])}
    for c, runs in enumerate(down, 1):
        text |= {(-i, c): run for i, run in enumerate(runs[::-1])}
    return {"text": text}


def _kakuro(clues):
    walls, text = {cell: mark for cell, mark in clues.items() if mark}, {}
    for cell, mark in walls.items():
        for corner, total in zip(("bottom_left", "top_right"), mark.split("\\"), strict=False):
            if total.isdigit() and int(total):
                text[*cell, "center", f"corner_{corner}"] = int(total)
    return {"text": text, "symbol": dict.fromkeys(walls, "kakuro__1")}


def _kenken(cages, targets):
    firsts = {mark: cells[0] for mark, cells in groups(cages).items()}
    text = {(*cell, "center", "corner_top_left"): targets[mark] for mark, cell in firsts.items()}
    return {"text": text, "edge": _borders(cages)}


def _skyscrapers(clues):
    return _plain({(r - 1, c - 1): mark for (r, c), mark in clues.items()})


DRAWERS = {
    "numberlink": _numberlink,
    "masyu": _masyu,
    "akari": _akari,
    "star-battle": _star_battle,
    "minesweeper": _minesweeper,
    "nonogram": _nonogram,
    "kakuro": _kakuro,
    "kenken": _kenken,
    "skyscrapers": _skyscrapers,
}


def answer(entry, model):
    """The set that `support.genres.ANSWERS` would make of the same answer."""
    atoms = []
    for inside in re.findall(r"\((.*?)\)", model):
        r, c, *rest = (int(x) if x.isdigit() else x.strip('"') for x in inside.split(","))
        atoms.append((r + 1, c + 1, *rest))
    return frozenset(READERS.get(entry.genre, lambda atoms, _: atoms)(atoms, entry))


def _links(east, south):
    def read(atoms, _):
        ends = {east: (0, 1), south: (1, 0)}
        steps = [(r, c, *ends[side]) for r, c, side in atoms if side in ends]
        return [((r, c), (r + down, c + right)) for r, c, down, right in steps]

    return read


def _numbers(rim):
    return lambda atoms, _: [((r + rim, c + rim), number) for r, c, number in atoms]


def _bridges(atoms, entry):
    counts, sides = {atom[:3]: atom[3] for atom in atoms}, {(0, 1): "right", (1, 0): "bottom"}
    return bridges(islands_of(entry), lambda cell, way: counts.get((*cell, sides[way])))


def _rectangles(atoms, entry):
    borders = set(atoms)

    def near(a):
        return [b for b in beside(a) if (*max(a, b), ("top", "left")[a[0] == b[0]]) not in borders]

    return map(frozenset, pieces(board(entry.rows, entry.columns), near))


READERS = {
    **dict.fromkeys(["masyu", "numberlink"], _links("right", "bottom")),
    **dict.fromkeys(["sudoku", "kakuro", "kenken"], _numbers(rim=0)),
    "slitherlink": _links("top", "left"),
    "skyscrapers": _numbers(rim=1),
    "hashi": _bridges,
    "shikaku": _rectangles,
}
