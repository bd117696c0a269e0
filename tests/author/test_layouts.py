"""Invented layouts. Each puzzle is read back from its file, and solved by a search of our own."""

from itertools import combinations, compress, permutations, product
from math import prod
from random import Random

import pytest
from support.cli import clew, records

from framework import InputError, load, load_all, loads
from framework.author.generate.partitions import Cutter
from framework.model.solver import Clock
from framework.model.values import Board

WAYS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


def marks(grid):
    places = product(range(grid.board.rows), range(grid.board.columns))
    return dict(zip(places, grid.values, strict=True))


def rooms_in(grid):
    rooms = {}
    for cell, mark in marks(grid).items():
        rooms.setdefault(mark, []).append(cell)
    return rooms


def beside(cell):
    return [(cell[0] + i, cell[1] + j) for i, j in WAYS.values()]


def is_one_piece(cells):
    left = set(cells)
    reached = [left.pop()]
    for cell in reached:
        reached += left.intersection(beside(cell))
        left.difference_update(beside(cell))
    return not left


def is_rectangle(cells):
    return prod(max(line) - min(line) + 1 for line in zip(*cells, strict=True)) == len(cells)


def count(options, tests):
    """Up to 2. Each test is of some cells, and is made as soon as the last of them is filled."""
    order, due, filled = list(options), {cell: [] for cell in options}, {}
    for cells, test in tests:
        due[max(cells, key=order.index)].append((cells, test))

    def ways(at):
        if at == len(order):
            return 1
        found = 0
        for value in options[order[at]]:
            filled[order[at]] = value
            if found < 2 and all(test([filled[c] for c in some]) for some, test in due[order[at]]):
                found += ways(at + 1)
        return found

    return ways(0)


def differ(groups):
    pairs = {pair for group in groups for pair in combinations(group, 2)}
    return [(pair, lambda v: v[0] != v[1]) for pair in pairs]


def lines(n):
    rows = [[(r, c) for c in range(n)] for r in range(n)]
    return rows + [list(column) for column in zip(*rows, strict=True)]


def digits(rooms, most, clues=None):
    given = marks(clues) if clues else {}
    cells = ((c, room) for room in rooms.values() for c in room)
    return {c: [given[c]] if given.get(c) else range(1, most(room) + 1) for c, room in cells}


def kenken(cages, targets):
    def makes(target):
        amount, sign = int(target.rstrip("+-x/")), target[-1]
        return lambda v: {
            "x": prod(v) == amount,
            "-": len(v) == 2 and max(v) - min(v) == amount,
            "/": len(v) == 2 and max(v) == min(v) * amount,
        }.get(sign, sum(v) == amount)

    n, rooms = cages.board.rows, rooms_in(cages)
    tests = [(cage, makes(str(targets[mark]))) for mark, cage in rooms.items()]
    return count(digits(rooms, lambda _: n), differ(lines(n)) + tests)


def killer(cages, sums, clues=None):
    n, rooms = cages.board.rows, rooms_in(cages)
    box = {c: (c[0] // 2, c[1] // (n // 2)) for c in marks(cages)}
    boxes = [[c for c in box if box[c] == one] for one in set(box.values())]
    tests = [(cage, lambda v, n=sums[mark]: sum(v) == n) for mark, cage in rooms.items()]
    groups = [*lines(n), *boxes, *rooms.values()]
    return count(digits(rooms, lambda _: n, clues), differ(groups) + tests)


def jigsaw(clues, shapes):
    rooms = rooms_in(shapes)
    return count(digits(rooms, len, clues), differ([*lines(len(rooms)), *rooms.values()]))


def suguru(clues, rooms):
    cells, rooms = marks(rooms), rooms_in(rooms)
    near = [(a, b) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) < 2 > abs(a[1] - b[1])]
    return count(digits(rooms, len, clues), differ([*near, *rooms.values()]))


def norinori(rooms):
    cells = marks(rooms)
    tests = [(room, lambda v: sum(v) == 2) for room in rooms_in(rooms).values()]
    crosses = ([c, *(d for d in beside(c) if d in cells)] for c in cells)
    tests += [(cross, lambda v: not v[0] or sum(v) == 2) for cross in crosses]
    return count(dict.fromkeys(cells, (0, 1)), tests)


def star_battle(areas, stars=1):
    n, area = areas.board.rows, marks(areas)
    rows = [row for row in combinations(range(n), stars) if all(c + 1 not in row for c in row)]

    def ways(r, above, used):
        if r == n:
            return 1
        apart = (row for row in rows if all(abs(a - b) > 1 for a in above for b in row))
        more = ((row, used + [*row] + [area[r, c] for c in row]) for row in apart)
        return sum(ways(r + 1, row, u) for row, u in more if max(map(u.count, u)) <= stars)

    return ways(0, (), [])


def heyawake(clues, rooms):
    room = marks(rooms)
    tests = [((c, d), lambda v: sum(v) < 2) for c in room for d in beside(c) if d in room]
    for c, n in marks(clues).items():
        tests += [(rooms_in(rooms)[room[c]], lambda v, n=n: sum(v) == n)] * (n is not None)
    for line in lines(rooms.board.rows):
        runs = (line[i : j + 1] for i, j in combinations(range(len(line)), 2))
        tests += [(run, any) for run in runs if len({room[c] for c in run}) == 3]
    tests.append((room, lambda v: is_one_piece(c for c, x in zip(room, v, strict=True) if not x)))
    return count(dict.fromkeys(room, (0, 1)), tests)


def yajilin(clues):
    """Each open cell is shaded, which is no ways, or has the two ways that the loop leaves it."""
    clue = marks(clues)
    free = [c for c in clue if clue[c] is None]
    options = {c: [(), *combinations([d for d in beside(c) if d in free], 2)] for c in free}
    tests = []
    for c, d in ((a, b) for a in free for b in beside(a) if b in free):
        tests.append(((c, d), lambda v, c=c, d=d: any(v) and (d in v[0]) == (c in v[1])))
    for (r, c), text in (item for item in clue.items() if item[1]):
        (i, j), n = WAYS[text[-1]], int(text[:-1])
        ahead = [(r + k * i, c + k * j) for k in range(1, 9) if (r + k * i, c + k * j) in free]
        tests.append(([free[0], *ahead], lambda v, n=n: v[1:].count(()) == n))

    def is_one_loop(values):
        links = {c: ways for c, ways in zip(free, values, strict=True) if ways}
        reached = list(links)[:1]
        for cell in reached:
            reached += [d for d in links[cell] if d not in reached]
        return 0 < len(reached) == len(links)

    return count(options, [*tests, (free, is_one_loop)])


def tents(field, down, across):
    cell = marks(field)
    sites = [[d for d in beside(c) if cell.get(d, "off") is None] for c in cell if cell[c]]
    found = 0
    for camp in {frozenset(camp) for camp in product(*sites) if len(set(camp)) == len(camp)}:
        apart = all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in combinations(camp, 2))
        counts = [sum(c[0] == r for c in camp) for r in range(field.board.rows)]
        counts += [sum(c[1] == k for c in camp) for k in range(field.board.columns)]
        found += apart and counts == [*across, *down]
    return found


def hashi(clues):
    island = {c: n for c, n in marks(clues).items() if n}
    spans = {}
    for (r, c), (i, j) in product(island, [(0, 1), (1, 0)]):
        ahead = [(r + k * i, c + k * j) for k in range(1, 9)]
        if end := next((d for d in ahead if d in island), None):
            spans[(r, c), end] = set(ahead[: ahead.index(end)])
    tests = [([s for s in spans if c in s], lambda v, n=n: sum(v) == n) for c, n in island.items()]
    tests += [((a, b), lambda v: 0 in v) for a, b in combinations(spans, 2) if spans[a] & spans[b]]

    def is_one_group(values):
        built, reached = list(compress(spans, values)), [min(island)]
        for a in reached:
            reached += [b for span in built if a in span for b in span if b not in reached]
        return len(reached) == len(island)

    return count(dict.fromkeys(spans, (0, 1, 2)), [*tests, (spans, is_one_group)])


def shikaku(clues):
    area = {c: n for c, n in marks(clues).items() if n}
    spans = ([range(a, b) for a, b in combinations(range(n + 1), 2)] for n in clues.board)
    boxes = [set(product(*sides)) for sides in product(*spans)]
    options = {c: [box for box in boxes if c in box and len(box) == n] for c, n in area.items()}
    assert sum(area.values()) == len(clues.values)
    return count(options, [(pair, lambda v: not v[0] & v[1]) for pair in combinations(area, 2)])


def hitori(clues):
    number = marks(clues)
    tests = [((c, d), lambda v: sum(v) < 2) for c in number for d in beside(c) if d in number]
    pairs = (pair for line in lines(clues.board.rows) for pair in combinations(line, 2))
    tests += [((a, b), any) for a, b in pairs if number[a] == number[b]]
    tests.append((number, lambda v: is_one_piece(set(number).difference(compress(number, v)))))
    assert None not in clues.values
    return count(dict.fromkeys(number, (0, 1)), tests)


def dominosa(clues):
    def ways(left, used):
        if not left:
            return 1
        (a, n), *_ = left.items()
        mates = [(b, {n, left[b]}) for b in beside(a) if b in left and {n, left[b]} not in used]
        rests = (({c: left[c] for c in left if c not in (a, b)}, kind) for b, kind in mates)
        return sum(ways(rest, [*used, kind]) for rest, kind in rests)

    return ways(marks(clues), [])


def made(tmp_path, *arguments):
    """The parameters of each puzzle, as `solve` reads them."""
    result = clew("generate", *arguments, "-o", tmp_path / "new.txt")
    assert result.exit_code == 0, result.stderr
    puzzles = load_all(arguments[0], tmp_path / "new.txt")
    return [{n: p.instance.values[n] for n in p.instance.arguments} for p in puzzles]


GENRES = [
    ("kenken", "5", kenken),
    ("killer-sudoku", "6", killer),
    ("star-battle", "7", star_battle),
    ("jigsaw-sudoku", "5", jigsaw),
    ("suguru", "4x5", suguru),
    ("norinori", "4x5", norinori),
    ("heyawake", "5", heyawake),
    ("yajilin", "5", yajilin),
    ("tents", "5x6", tents),
    ("hashi", "6", hashi),
    ("shikaku", "5", shikaku),
    ("hitori", "4", hitori),
    ("dominosa", "4x5", dominosa),
]


@pytest.mark.parametrize(("name", "size", "solutions"), GENRES)
@pytest.mark.parametrize("how_many", [1, pytest.param(5, marks=pytest.mark.slow)])
def test_a_new_layout_reads_back_with_one_solution(tmp_path, name, size, solutions, how_many):
    puzzles = made(tmp_path, name, "--size", size, "--seed", how_many, "--count", how_many)
    assert len(set(map(repr, puzzles))) == how_many
    for puzzle in puzzles:
        assert solutions(**puzzle) == 1
        for grid in puzzle.keys() & {"cages", "areas", "shapes", "rooms"}:
            assert puzzle[grid].board == (int(size[0]), int(size[-1]))
            rooms = rooms_in(puzzle[grid]).values()
            assert all(map(is_rectangle if name == "heyawake" else is_one_piece, rooms))


def test_a_first_layout_with_nothing_to_choose(tmp_path):
    (puzzle,) = made(tmp_path, "hashi", "--size", 3, "--seed", 1)
    assert hashi(**puzzle) == 1


@pytest.mark.slow
def test_two_stars(tmp_path):
    (puzzle,) = made(tmp_path, "star-battle", "--size", 9, "-p", "stars=2", "--seed", 1)
    assert puzzle["stars"] == 2 and star_battle(**puzzle) == 1


def test_cages_look_as_published_ones_do(tmp_path):
    (puzzle,) = made(tmp_path, "killer-sudoku", "--size", 9, "--seed", 1)
    assert puzzle.keys() == {"cages", "sums"}  # and no givens
    assert {len(cage) for cage in rooms_in(puzzle["cages"]).values()} <= {2, 3, 4, 5}
    puzzles = made(tmp_path, "kenken", "--size", 6, "--seed", 1, "--count", 2)
    assert {target[-1] for one in puzzles for target in one["targets"].values()} == {*"+-x/"}


@pytest.mark.parametrize(
    ("name", "grid", "solutions"),
    [
        ("kenken", "cages", kenken),
        ("killer-sudoku", "cages", killer),
        ("heyawake", "rooms", heyawake),
        ("jigsaw-sudoku", "shapes", jigsaw),
    ],
)
def test_a_given_layout_is_kept(tmp_path, name, grid, solutions):
    text = "ppqq\nppqq\nrrrr\nssss\n" if name == "jigsaw-sudoku" else "ppqq\nrsst\nruvt\nwuvx\n"
    (file := tmp_path / "data.yaml").write_text(f"{grid}: |\n  " + text.replace("\n", "\n  "))
    (puzzle,) = made(tmp_path, name, file, "--seed", 1)
    assert "".join(puzzle[grid].values) == text.replace("\n", "")
    assert solutions(**puzzle) == 1


def test_givens_are_the_last_resort(tmp_path):
    (file := tmp_path / "rows.txt").write_text("aaaa\nbbbb\ncccc\ndddd\n")
    (puzzle,) = made(tmp_path, "killer-sudoku", "-p", f"cages={file}", "--seed", 1)
    assert any(puzzle["clues"].values) and killer(**puzzle) == 1


def test_a_whole_puzzle_as_data_gives_only_its_rooms(tmp_path):
    # Its number is not in the room's first cell, and could never hold.
    (file := tmp_path / "old.txt").write_text("....\n.4..\n....\n....\n\nppqr\nppqr\nstuu\nstvw\n")
    (puzzle,) = made(tmp_path, "heyawake", file, "--seed", 1)
    assert marks(puzzle["clues"])[1, 1] is None and heyawake(**puzzle) == 1


def test_a_kakuro_keeps_its_pattern(tmp_path):
    (file := tmp_path / "pattern.txt").write_text("# # # #\n# . . .\n# . . .\n")
    (puzzle,) = made(tmp_path, "kakuro", file, "--seed", 1)
    clue, rows = marks(puzzle["clues"]), list(permutations(range(1, 10), 3))
    top, bottom = ([row for row in rows if f"\\{sum(row)}" == clue[r, 0]] for r in (1, 2))
    fits = [
        all(a[k] != b[k] and f"{a[k] + b[k]}\\" == clue[0, k + 1] for k in range(3))
        for a, b in product(top, bottom)
    ]
    assert sum(fits) == 1


def test_a_time_limit_ends_the_cutting_of_a_vast_board():
    result = clew("generate", "kenken", "--size", 300, "--time-limit", 0.2)
    assert (result.exit_code, result.stdout) == (3, "")


def test_a_seed_repeats_a_layout():
    one, again, other = (load("kenken").generate(seed=seed).data() for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_a_layout_is_mended_until_it_has_its_grade(difficulty):
    (puzzle,) = load("kenken").generate(size=(4, 4), difficulty=difficulty, seed=1).puzzles
    assert load("kenken", **puzzle.parameters).hint(every=True).grade == difficulty


def test_cells_are_set_aside_symmetrically(tmp_path):
    (puzzle,) = made(tmp_path, "akari", "--size", 5, "--symmetric", "--tries", 1, "--seed", 1)
    walls = [mark is not None for mark in puzzle["clues"].values]
    assert any(walls) and walls == walls[::-1]


def test_size_needs_no_default_and_resizes_what_is_tied(tmp_path):
    (spec := tmp_path / "spec.yaml").write_text("""
parameters:
  clues: {type: grid}
  odd: {type: grid, goes_with: clues, default: "x.\\n.."}
  totals: {type: list, margin: top, goes_with: clues, default: [3, 3]}
board: clues
needs:
  they fit: height(odd) == len(rows) and len(totals) == len(columns)
variables:
  digit: {over: cells, domain: 1..len(rows), given: clues}
constraints:
  - all(all_different(digit[line]) for line in rows + columns)
""")
    (puzzle,) = made(tmp_path, spec, "--size", 4, "--seed", 1)
    assert (puzzle["odd"].board, puzzle["totals"]) == ((4, 4), (None,) * 4)
    assert (
        count(digits({0: marks(puzzle["odd"])}, lambda _: 4, puzzle["clues"]), differ(lines(4)))
        == 1
    )


def test_one_puzzle_is_written_as_stacked_grids_and_several_as_yaml():
    (record,) = records("generate", "suguru", "--size", 4, "--seed", 1, "--count", 2)
    assert [len(p["data"].split("\n\n")) for p in record["puzzles"]] == [2, 2]
    assert ":" not in record["puzzles"][0]["data"]
    assert load("suguru").generate(2, (4, 4), seed=1).data().startswith("- clues: |")


@pytest.mark.parametrize(
    ("sizes", "many", "rectangles"),
    [([2, 3], None, False), ([5], 6, False), ([], 4, False), ([2, 4, 6], None, True)],
)
def test_every_cut_and_change_keeps_to_its_limits(sizes, many, rectangles):
    cutter, random, seen = Cutter(Board(5, 6), sizes, many, rectangles, Clock()), Random(1), set()
    regions = cutter.whole(random)
    for step in range(60):
        shapes = [[divmod(cell, 6) for cell in region] for region in regions]
        assert sorted(cell for region in regions for cell in region) == list(range(30))
        assert all(map(is_rectangle if rectangles else is_one_piece, shapes))
        assert many in (None, len(regions)) and all(len(r) in (sizes or [len(r)]) for r in regions)
        seen.add(frozenset(regions))
        regions = cutter.changed(regions, step % 30, random) or regions
    assert len(seen) > 15


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("kenken", "ab\nab", ["--size", 3], "`cages` is given, and is 2 x 2"),
        ("heyawake", "1 1\n2 2\n3 3", [], "the data gives `clues` but not `rooms`"),
        ("star-battle", "aaaa\nbbbb\ncccc\ndddd", [], "nothing left to make"),
        ("heyawake", None, ["--symmetric"], "not those of regions"),
        ("kenken", None, ["--size", "3x4"], "the grid is square"),
        ("kakuro", None, ["--size", 5], "no place for a clue"),
    ],
)
def test_what_does_not_fit_is_refused(tmp_path, name, text, options, message):
    (file := tmp_path / "data.txt").write_text(text or "")
    result = clew("generate", name, *[file] * bool(text), *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("rooms: {sizes: 3}", "no way turned up to cut"),
        ("rooms: {regions: 5}", "no way turned up to cut"),
        ("rooms: {regions: 0}", "`regions` cannot be 0"),
        ("rooms: {sizes: 0..2}", "from 1 up"),
        ("rooms: {sizes: count(mine)}", "cannot depend on the variable `mine`"),
        ("rooms: {sizes: 2, rectangles: 1}", "`true` or `false`"),
        ("rooms: {rectangles: true}", "needs `sizes`"),
        ("rooms: {sizes: 2, aside: 1}", "do not go together"),
        ("roms: {sizes: 2}", "did you mean `rooms`"),
        ("totals: {sizes: 2}", "for a parameter of type grid"),
        ("rooms: {aside: 1}", "needs a mark"),
        ("rooms: {aside: 9, mark: 1}", "cannot set aside 9 of 4"),
        ("rooms: {sizes: 2}\n  none will do: count(mine) > 4", "that has a solution"),
        ("rooms: {sizes: 2}", "that they can settle `mine`"),
        ("totals: {for: r in regions(rooms), choices: 1}", "is a list of clues"),
    ],
)
def test_mistakes_in_a_layout(section, message):
    spec = f"""
parameters: {{rooms: {{type: grid, default: "ab\\nab"}}, totals: {{}}}}
board: rooms
variables: {{mine: {{over: cells, domain: bool}}}}
generate:
  {section}
"""
    with pytest.raises(InputError) as caught:
        loads(spec).generate(seed=1)
    assert message in str(caught.value)
