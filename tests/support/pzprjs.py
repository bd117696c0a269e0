"""The sample boards of pzprjs, each as a catalogue spec's data and an answer in its language."""

import re
from itertools import product
from typing import NamedTuple

WAYS = {"0": "", "1": "n", "2": "s", "3": "w", "4": "e"}


class Sample(NamedTuple):
    """`code` names the rule that the board breaks, and is None for a right one."""

    code: str | None
    text: str


class Answer(NamedTuple):
    """`drawn` holds what is on the board, and `undrawn` that it has nothing more. `variant` is
    a rule that this board has, and its genre lacks."""

    data: dict
    drawn: list
    undrawn: tuple = ()
    variant: str | None = None


def script(checkout, name):
    """A genre's sample address, and its boards."""
    text = (checkout / "test" / "script" / f"{name}.js").read_text(encoding="utf-8")
    address = f"https://puzz.link/p?{name}/" + re.search(r'url:\s*"(.*?)"', text)[1]
    listed = text.partition("failcheck:")[2].partition("inputs:")[0]
    boards = re.findall(r'(?:null|"(\w+)"),\s*"(pzprv3.*?)"', listed)
    assert len(boards) == listed.count("pzprv3")
    return address, [Sample(code or None, board) for code, board in boards]


def genre_names(checkout):
    """Each genre's name in an address, and in English, in small letters alone."""
    text = (checkout / "src" / "pzpr" / "variety.js").read_text(encoding="utf-8")
    found = re.findall(r'(\w+): \[\s*\d,\s*\d,\s*".*?",\s*"(.*?)"', text)
    return {re.sub("[^a-z]", "", name.lower()) for names in found for name in names}


class File:
    """A board in the pzprv3 format, read from the top. What is left out is blank."""

    def __init__(self, text):
        self.version, self.genre, *self._lines = text.split("/")
        self.rows = int(self.line())
        self.columns = self.rows if self.genre == "sudoku" else int(self.line())
        self.is_bare = not any(self._lines)
        self.borders = []  # of rooms, once they are read
        self.flag = self.line() if self._lines[:1] in (["b"], ["f"], ["o"], ["t"]) else ""

    def line(self):
        return self._lines.pop(0) if self._lines else ""

    def grid(self, more_rows=0, more_columns=0):
        width = self.columns + more_columns
        rows = [self.line().split() or ["."] * width for _ in range(self.rows + more_rows)]
        assert {len(row) for row in rows} == {width}
        return rows

    def clues(self, **names):
        return renamed(self.grid(), {"-": "?", "*": "#", **names})

    def edges(self):
        """The mark between each two neighbours. Any on the frame are dropped."""
        framed = bool(self._lines) and len(self._lines[0].split()) == self.columns + 1
        more = 1 if framed else -1
        beside, below = self.grid(0, more), self.grid(more, 0)
        if framed:
            beside, below = [row[1:-1] for row in beside], below[1:-1]
        found = {((r, c), (r, c + 1)): mark for (r, c), mark in places(beside)}
        return found | {((r, c), (r + 1, c)): mark for (r, c), mark in places(below)}

    def rooms(self):
        if self.is_bare or " " not in self._lines[0]:
            self.line()
            return renamed(self.grid(), {".": "0"})
        cells = product(range(1, self.rows + 1), range(1, self.columns + 1))
        room = {cell: name(cell) for cell in cells}
        for (a, b), mark in self.edges().items():
            if mark == "1":
                self.borders.append((a, b))
            else:
                room = {cell: room[a] if its == room[b] else its for cell, its in room.items()}
        return [[room[r + 1, c + 1] for c in range(self.columns)] for r in range(self.rows)]


def places(rows):
    return [((r, c), mark) for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1)]


def renamed(rows, names):
    change = names if callable(names) else lambda mark: names.get(mark, mark)
    return [[change(mark) for mark in row] for row in rows]


def name(cell):
    return "cell({}, {})".format(*cell)


def numbers(marks):
    return [int(mark) if mark.isdigit() else None for mark in marks]


def shading(rows, variable="shaded", marks="#", only=lambda cell: True):
    return [
        f"{'not ' * (mark not in marks)}{variable}[{name(cell)}]"
        for cell, mark in places(rows)
        if only(cell)
    ]


def lines(data, edges, uses="uses(loop, {}, {})", spell=name, more=()):
    facts = {uses.format(spell(a), spell(b)): mark == "1" for (a, b), mark in edges.items()}
    drawn = [fact for fact, holds in facts.items() if holds]
    return Answer(data, [*drawn, *more], [f"not {fact}" for fact in facts if not facts[fact]])


def borders(data, edges, together):
    holes = {cell for cell, mark in places(data["clues"]) if mark == "#"}
    edges = {pair: mark for pair, mark in edges.items() if not holes & {*pair}}
    return lines(data, edges, f"(not ({together}))")


def where(file, flag, rule, answer):
    """With the rule, if the board has the flag."""
    assert file.flag in ("", flag)
    return answer._replace(variant=rule) if file.flag else answer


def filling(data, rows, variable="digit", shift=0):
    """An empty cell is left open, and `undrawn` says that it has no value."""
    given = dict(places(data["clues"])) if "clues" in data else {}
    marks = {(r + shift, c + shift): mark for (r, c), mark in places(rows)}
    drawn = [f"{variable}[{name(c)}] == {mark}" for c, mark in marks.items() if mark != "."]
    empty = [c for c, mark in marks.items() if mark == given.get(c, ".") == "."]
    return Answer(data, drawn, [f"{variable}[{name(c)}] == none" for c in empty])


def shaded(file, variable="shaded"):
    return Answer({"clues": file.clues()}, shading(file.grid(), variable))


def shaded_among_clues(file, variable="shaded"):
    rows = file.clues()
    clues = renamed(
        rows, lambda mark: "." if mark in "#+" else mark.replace(",", "/").replace("-", "?")
    )
    return Answer({"clues": clues}, shading(rows, variable))


def shaded_rooms(file):
    return Answer({"rooms": file.rooms()}, shading(file.grid()))


def shaded_numbered_rooms(file):
    return Answer({"rooms": file.rooms(), "clues": file.clues()}, shading(file.grid()))


def aqre(file):
    answer = shaded_numbered_rooms(file)
    unlike = ", ".join(f"shaded[{name(a)}] != shaded[{name(b)}]" for a, b in file.borders)
    return where(file, "b", f"all([{unlike}])", answer)


def numbered_rooms(file):
    return filling({"rooms": file.rooms(), "clues": file.clues()}, file.grid())


def arrow(mark):
    if mark == ".":
        return mark
    way, number, *colour = mark.split(",")
    shade = {"1": "o", "2": "x"}.get("".join(colour), "")
    return number.strip("-") + WAYS[way] + shade or "?"


def yajilin(file):
    clues, facts = renamed(file.grid(), arrow), shading(file.grid())
    answer = lines({"clues": clues}, file.edges(), more=facts)
    return where(file, "o", "not any(shaded[c] and inside(loop, c) for c in cells)", answer)


def slitherlink(file):
    clues = file.clues()
    if file.version == "pzprv3.1":
        file.grid()  # the colours that a solver gave the cells
    upright, flat = file.grid(0, 1), file.grid(1, 0)
    edges = {((r, c), (r + 1, c)): mark for (r, c), mark in places(upright)}
    edges |= {((r, c), (r, c + 1)): mark for (r, c), mark in places(flat)}
    width = file.columns + 1
    answer = lines({"clues": clues}, edges, spell=lambda p: f"corners[{(p[0] - 1) * width + p[1]}]")
    return where(file, "f", "all(point in loop for point in corners)", answer)


def hashi(file):
    clues, edges = file.clues(), file.edges()
    islands, facts = [cell for cell, mark in places(clues) if mark != "."], []
    for (r, c), (down, right) in product(islands, [(0, 1), (1, 0)]):
        line = [(r + k * down, c + k * right) for k in range(max(file.rows, file.columns))]
        if end := next((k for k, cell in enumerate(line) if k and cell in islands), None):
            (count,) = {max(0, int(edges.pop((line[k], line[k + 1])))) for k in range(end)}
            facts.append(f"bridges[{name(line[0])}, {name(line[end])}] == {count}")
    assert not {"1", "2"} & set(edges.values())
    return Answer({"clues": clues}, facts)


def kakuro(file):
    def clue(cell, mark):
        if mark == ".":
            return mark
        across, down = mark.split(",") if "," in mark else (mark, 0) if cell[0] > 1 else (0, mark)
        return "#" if mark == "0,0" else f"{down}\\{across}"

    rows = file.grid(1, 1)
    clues = [[clue((r, c), m) for c, m in enumerate(row, 1)] for r, row in enumerate(rows, 1)]
    return filling({"clues": clues}, file.grid(), shift=1)


def skyscrapers(file):
    rows = file.grid(2, 2)
    clues = [list(row) for row in rows]
    for row in clues[1:-1]:
        row[1:-1] = [mark[1:] if mark[0] == "q" else "." for mark in row[1:-1]]
    inner = [[mark.lstrip("q") for mark in row[1:-1]] for row in rows[1:-1]]
    return filling({"clues": clues}, inner, "height", shift=1)


def futoshiki(file):
    """Its genre there has differences too."""
    edges = file.edges().items()
    less = [pair if mark == "a" else pair[::-1] for pair, mark in edges if mark in "ab"]
    gaps = [
        f"abs(number[{name(a)}] - number[{name(b)}]) == {mark}"
        for (a, b), mark in edges
        if mark not in "ab0"
    ]
    answer = filling({"n": file.rows, "less": less}, file.grid(), "number")
    return answer._replace(variant=f"all([{', '.join(gaps)}])" if gaps else None)


def blocks(file, together, letters=None):
    """What a solver writes in a cell is held as a clue. Two unlike marks have a border between."""
    clues, written, edges = file.clues(), file.grid(), file.edges()
    given = [pair for pair, mark in edges.items() if mark == "X"]
    edges = {pair: mark for pair, mark in edges.items() if pair not in given}
    for (r, c), mark in places(written):
        clues[r - 1][c - 1] = clues[r - 1][c - 1] if mark == "." else mark
    marks = {cell: mark for cell, mark in places(clues) if mark.isdigit()}
    edges |= {(a, b): "1" for a, b in edges if a in marks and b in marks and marks[a] != marks[b]}
    names = {str(n): letter for n, letter in enumerate(letters)} if letters else {"?": "."}
    answer = borders({"clues": renamed(clues, names), "borders": given}, edges, together)
    return where(file, "t", "all(len(block[c]) <= 3 for c in cells)", answer)


def galaxies(file):
    clues = [["."] * file.columns for _ in range(file.rows)]
    for (y, x), mark in places([file.line() for _ in range(2 * file.rows - 1)]):
        if mark != ".":
            spot = "#" if mark == "X" else str((y - 1) % 2 * 2 + (x - 1) % 2)
            clues[(y - 1) // 2][(x - 1) // 2] = spot
    return borders({"clues": clues}, file.edges(), "galaxy[{}] == galaxy[{}]")


def akari(file):
    rows = file.grid()
    clues = renamed(rows, {"#": ".", "+": ".", "-": "#"})
    white = {cell for cell, mark in places(clues) if mark == "."}
    return Answer({"clues": clues}, shading(rows, "lamp", only=white.__contains__))


def shakashaka(file):
    clues, corners = file.grid(), {"2": "southwest", "3": "southeast", "4": "northeast"}
    marks, corners["5"] = dict(places(file.grid())), "northwest"
    white = [cell for cell, mark in places(clues) if mark == "."]
    facts = [f"triangle[{name(c)}] == {corners.get(marks[c], 'none')}" for c in white]
    return Answer({"clues": clues}, facts)


def with_margins(file):
    (_, *top), *rows = file.grid(1, 1)
    return {"down": numbers(top), "across": numbers(r[0] for r in rows)}, [r[1:] for r in rows]


def battleships(file):
    assert file.line() == "c"
    margins, rows = with_margins(file)
    clues, ships = renamed(rows, dict(zip("0123456", "xnswemo", strict=True))), file.grid()
    for (r, c), mark in places(clues):
        ships[r - 1][c - 1] = "#" if mark in "nswemo" else ships[r - 1][c - 1]
    return Answer({**margins, "clues": clues, "fleet": [3, 2, 1]}, shading(ships, "ship"))


def tents(file):
    margins, rows = with_margins(file)
    field = renamed(rows, lambda mark: "T" if mark == "1" else ".")
    return Answer({**margins, "field": field}, shading(rows, "pitched", "A"))


def nonogram(file):
    above, before = (file.rows + 1) // 2, (file.columns + 1) // 2
    rows = file.grid(above, before)
    across = [[int(m) for m in row[:before] if m != "."] for row in rows[above:]]
    down = [[int(m) for m in line if m != "."] for line in zip(*rows[:above], strict=True)]
    picture = [row[before:] for row in rows[above:]]
    return Answer({"across": across, "down": down[before:]}, shading(picture))


def star_battle(file):
    data = {"stars": int(file.line()), "areas": file.rooms()}
    return Answer(data, shading(file.grid(), "starred"))


def yin_yang(file):
    clues = renamed(file.grid(), {"1": "w", "2": "b"})
    return filling({"clues": clues}, renamed(file.grid(), {"1": "white", "2": "black"}), "stone")


def _cut(together, **data):
    return lambda file: borders({"clues": file.clues(), **data}, file.edges(), together)


_BLOCK = "block[{}] == block[{}]"
_LINKED = "any(uses(link[m], {}, {}) for m in marks)"


def arukone(file):
    fill = file.line() == "passallcell"
    return lines({"fill": fill, "clues": file.clues()}, file.edges(), _LINKED)


# By the name in pzprjs: the catalogue's spec, and what reads a board.
GENRES = {
    "castle": ("castle-wall", lambda f: lines({"clues": renamed(f.grid(), arrow)}, f.edges())),
    "country": (
        "country-road",
        lambda f: lines({"rooms": f.rooms(), "clues": f.clues()}, f.edges()),
    ),
    "hashikake": ("hashi", hashi),
    "mashu": ("masyu", lambda f: lines({"clues": f.clues(**{"1": "w", "2": "b"})}, f.edges())),
    "numlin": (
        "numberlink",
        lambda f: lines({"clues": f.clues()}, f.edges(), _LINKED),
    ),
    "arukone": ("numberlink", arukone),
    "simpleloop": ("simple-loop", lambda f: lines({"clues": f.clues()}, f.edges())),
    "slither": ("slitherlink", slitherlink),
    "yajilin": ("yajilin", yajilin),
    "minarism": ("futoshiki", futoshiki),
    "kakuro": ("kakuro", kakuro),
    "ripple": ("ripple-effect", numbered_rooms),
    "suguru": ("suguru", numbered_rooms),
    "skyscrapers": ("skyscrapers", skyscrapers),
    "sudoku": ("sudoku", lambda f: filling({"clues": f.clues()}, f.grid())),
    "fillomino": ("fillomino", lambda f: blocks(f, _BLOCK)),
    "fivecells": ("five-cells", _cut(_BLOCK)),
    "fourcells": ("five-cells", _cut(_BLOCK, size=4)),
    "nawabari": ("nawabari", _cut("plot[{}] == plot[{}]")),
    "pentominous": ("pentominous", lambda f: blocks(f, "piece[{}] == piece[{}]", "FILNPTUVWXYZ")),
    "lightup": ("akari", akari),
    "aqre": ("aqre", aqre),
    "battleship": ("battleships", battleships),
    "canal": ("canal-view", shaded),
    "cave": ("cave", shaded),
    "chocona": ("chocona", shaded_numbered_rooms),
    "tentaisho": ("galaxies", galaxies),
    "heyawake": ("heyawake", shaded_numbered_rooms),
    "hitori": ("hitori", shaded),
    "kurodoko": ("kuromasu", shaded),
    "kurotto": ("kurotto", shaded),
    "lits": ("lits", shaded_rooms),
    "mines": ("minesweeper", lambda f: shaded(f, "mine")),
    "nonogram": ("nonogram", nonogram),
    "norinori": ("norinori", shaded_rooms),
    "nurikabe": ("nurikabe", lambda f: shaded_among_clues(f, "sea")),
    "nurimisaki": ("nurimisaki", shaded),
    "shakashaka": ("shakashaka", shakashaka),
    "shikaku": ("shikaku", _cut("any({} in box[k] and {} in box[k] for k in numbers)")),
    "shimaguni": ("shimaguni", shaded_numbered_rooms),
    "starbattle": ("star-battle", star_battle),
    "tapa": ("tapa", shaded_among_clues),
    "tents": ("tents", tents),
    "yinyang": ("yin-yang", yin_yang),
}
