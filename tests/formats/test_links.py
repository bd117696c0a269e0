"""puzz.link addresses. Those written out here were worked out from the format."""

import subprocess
import sys
from random import Random

import pytest
from support.cli import clew, records

from framework import InputError, catalogue, load, load_all, loads
from framework.formats.document import Source
from framework.formats.links import codecs
from framework.formats.links.address import Body
from framework.model.errors import LimitError, Place
from framework.model.values import Grid
from framework.spec.data import read_instances
from framework.spec.reading.spec import Spec

SITE = "https://puzz.link/p?"
LINKED = [name for name, path in catalogue().items() if "\nlink:" in path.read_text("utf-8")]
RING = SITE + "slither/2/1/3d"  # two cells, each with a 3


def rows(text):
    return [row.split() for row in text.split("/")]


def plain(spec, values):
    """With rooms and other labels numbered as they come."""
    steps = [step for form in spec.links for step in form.steps]
    named = {n for s in steps if s.labels or s.encoding == "borders" for n in s.parameters}
    found = {}
    for name, value in values.items():
        if name in named:
            order = list(dict.fromkeys(value.values))
            value = value.board, [None if v is None else order.index(v) for v in value.values]
        found[name] = value
    return found


@pytest.mark.parametrize(
    ("spec", "data", "address"),
    [
        ("nurikabe", {"clues": rows("17 . ./? . 300")}, "nurikabe/3/2/-11h.g+12c"),
        ("nurikabe", {"clues": rows(". ?")}, "nurikabe/2/1/g./"),
        ("slitherlink", {"clues": rows("1 2 . 3/. . . 0")}, "slither/4/2/17dga"),
        ("akari", {"clues": rows("# . 1")}, "akari/3/1/.gb"),
        ("masyu", {"clues": rows("w b/. b")}, "mashu/2/2/fi"),
        ("simple-loop", {"clues": rows("# . ./. . #")}, "simpleloop/3/2/gg"),
        ("simple-loop", {"clues": rows(". ./. .")}, "simpleloop/2/2/"),
        ("yajilin", {"clues": rows("2e . ?/. . 17n")}, "yajilin/3/2/42a0.b611"),
        ("castle-wall", {"clues": rows("1sx . ./. . o")}, "castle/3/2/221d10./"),
        ("tapa", {"clues": [["1/3", ".", "?/1/2"], ["0", "1/1/1/1", "?"]]}, "tapa/3/2/a9gb609./"),
        ("hitori", {"clues": rows("10 . 36")}, "hitori/3/1/a.-10"),
        ("five-cells", {"clues": rows("# 2/. .")} | {"size": 4}, "fourcells/2/2/72b"),
        ("pentominous", {"clues": rows("F . #/Z . .")}, "pentominous/3/2/0gcbh"),
        (
            "fillomino",
            {"clues": rows("2 . ./. . ."), "borders": [[(1, 2), (1, 3)], [(1, 1), (2, 1)]]},
            "fillomino/3/2/2k8g",
        ),
        ("suguru", {"clues": rows("1 #/. ."), "rooms": rows("1 2/1 1")}, "suguru/2/2/g81i8"),
        ("galaxies", {"clues": rows("1 . #")}, "tentaisho/3/1/ge4"),
        ("lits", {"rooms": rows("1 1 2/3 2 2")}, "lits/3/2/co"),
        ("aqre", {"rooms": rows("1 2/2 2"), "clues": rows(". ./3 .")}, "aqre/2/2/ggg3"),
        ("star-battle", {"areas": rows("1 2/1 2"), "stars": 2}, "starbattle/2/2/2/o0"),
        ("kakuro", {"clues": rows(r"# 21\ #/\4 . 3\/# \3 .")}, "kakuro/2/2/k3--3kB4"),
        (
            "skyscrapers",
            {"clues": rows(". 1 . ./. . 1 2/. . . ./. . . .")},
            "skyscrapers/2/2/1k2gg1h",
        ),
        ("futoshiki", {"n": 2, "less": [[(1, 2), (1, 1)], [(1, 2), (2, 2)]]}, "minarism/2/2/hjg"),
        ("nonogram", {"across": [[1, 2]], "down": [[1], [], [1], [1]]}, "nonogram/4/1/1g1121"),
        (
            "tents",
            {"field": rows(". T ."), "down": [1, None, 0], "across": [1]},
            "tents/3/1/1g01i1",
        ),
        (
            "battleships",
            {"clues": rows("w . ."), "down": [1, 1, 0], "across": [2], "fleet": [0, 1]},
            "battleship/3/1/11023h/1/21o",
        ),
    ],
)
def test_each_encoding_both_ways(spec, data, address):
    typed = load(spec, **data)
    assert typed.link() == SITE + address
    assert load(spec, SITE + address).instance.values == typed.instance.values


@pytest.mark.parametrize("name", LINKED)
def test_the_catalogue_round_trips_and_a_changed_address_never_crashes(name):
    puzzle, random = load(name), Random(name)
    address, spec = puzzle.link(), puzzle.instance.spec
    back = load(name, address)
    assert back.link() == address
    if any(step.encoding == "room-numbers" for step in spec.links[0].steps):
        assert back.solve().to_json()["solutions"] == puzzle.solve().to_json()["solutions"]
    else:
        ours, theirs = (plain(spec, p.instance.values) for p in (back, puzzle))
        assert ours == theirs or sorted(ours["less"]) == sorted(theirs["less"])
    with pytest.raises(InputError, match=r"cut short|not straight"):
        read_instances(Source("cut", address.rstrip("/")[:-1]), spec)
    with pytest.raises(InputError):
        read_instances(Source("longer", address.rstrip("/") + "0" * 99), spec)
    for _ in range(40):
        at = random.randrange(len(SITE), len(address))
        changed = address[:at] + random.choice("0179afgkzZ./-+%é") + address[at + 1 :]
        try:
            (values,) = read_instances(Source("changed", changed), spec)
        except InputError as error:
            assert error.place.file == "changed"
        else:
            grids = [v for v in values.values() if type(v) is Grid]
            assert all(len(g.values) == g.board.rows * g.board.columns for g in grids)


@pytest.mark.parametrize(
    ("codec", "codes"),
    [
        (codecs.HEX, ["?", 0, 15, 16, 255, 256, 4095, 4096, 8192, 12239, 12240, 77776, 1126351]),
        (codecs.COUNTS, ["?", 0, 4]),
        (codecs.DECIMAL, ["?", 0, 9]),
        (codecs.BASE36, ["?", 0, 35, 36, 1295]),
        (codecs.SPARSE, [1]),
        (codecs.DOTS, [1]),
        (codecs.CIRCLES, [1, 2]),
        (codecs.ARROWS, [(None, None), (15, "west"), (16, "east"), (256, "north")]),
    ],
)
def test_any_row_of_codes_comes_back(codec, codes):
    random = Random(1)
    for _ in range(150):
        density = random.choice([0, 0.03, 0.3, 1])
        length = random.randrange(1, 70)
        row = [random.choice(codes) if random.random() < density else None for _ in range(length)]
        text = codec.write(row)
        body = Body(Place("", 1, 1, text), 0, len(text))
        assert (codec.read(body, length), body.next) == (row, "")


@pytest.mark.parametrize(
    "pasted",
    [
        "http://pzv.jp/p.html?slither/2/1/3d",
        "https://pzplus.tck.mn/p?slither_edit/2/1/3d/",
        "puzz.link/p?slitherlink/2/1/3d",
        " <https://puzz.link/p?slither/2/1/3d>\n",
        "https://puzz.link/p?type=editor&slither/2/1/3d&fbclid=x#top",
        "https://puzz.link/p?slither%2F2%2f1%2F3d",
        "https%3A%2F%2Fpuzz.link%2Fp%3Fslither%2F2%2F1%2F3d",
        "http://localhost:8000/pzpr/dist/p.html?slither/2/1/3d",
    ],
)
def test_as_people_paste_it(pasted):
    assert load("slitherlink", pasted).link() == RING


def test_files_and_standard_input(tmp_path):
    text = f"# two puzzles\n{RING}\r\n\n{SITE}slither/2/1/e\n"
    (file := tmp_path / "links.txt").write_text(text)
    assert [p.count().count for p in load_all("slitherlink", file)] == [1, 1]
    assert [r["count"] for r in records("count", "slitherlink", "-", stdin=text)] == [1, 1]
    assert clew("draw", "slitherlink", file, "--link").stdout == f"{RING}\n{SITE}slither/2/1/e\n"
    file.write_text(f"{text}{RING[:-1]}\n")
    assert "links.txt:5:34: this address is cut short" in clew("solve", "slitherlink", file).stderr
    file.write_text(f"{text}see also\n")
    assert "links.txt:5:1: this line is not an address" in clew("solve", "slitherlink", file).stderr
    file.write_text(f"# {RING}\n3 . .\n. . .\n")
    assert load("slitherlink", file).model.board == (2, 3)


@pytest.mark.parametrize("command", ["solve", "count", "check", "draw", "explain", "hint", "trace"])
def test_commands_take_an_address(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = clew(command, "slitherlink", RING, *["-o", "t.html"] * (command == "trace"))
    assert (result.exit_code, "note:" in result.stderr) == (0, False)


@pytest.mark.parametrize(
    ("spec", "address", "words"),
    [
        ("masyu", "slither/2/1/3d", "takes `mashu`(?s:.*)catalogue's `slitherlink` takes it"),
        ("masyu", "fourcells/2/2/d", "catalogue's `five-cells`"),
        ("masyu", "icebarn/2/2/0", "no spec of the catalogue"),
        *(
            (f"{kind}-sudoku", "sudoku/4/4/v", "takes none(?s:.*)`sudoku` takes it")
            for kind in ("killer", "thermo", "variant", "jigsaw")
        ),
        ("slitherlink", "slither/f/2/1/3d", "the flag `f`"),
        ("yajilin", "yajilin/ob/2/2/d", "the flag `o`"),
        ("slitherlink", "slither/v:/2/1/3d", "a variant"),
        ("slitherlink", "pzprv3/slither/1/2/3_3", "a saved game"),
        ("slitherlink", "", "names no genre"),
        ("slitherlink", "slither", "cut short"),
        ("slitherlink", "slither/2/1", "cut short"),
        ("slitherlink", "slither/0/1/3d", "damaged at `0/1/3d`"),
        ("slitherlink", "slither/2/1/3!", "damaged at `!`"),
        ("slitherlink", "slither/2/1/3h", "damaged at `h`"),
        ("masyu", "mashu/2/2/f1", "damaged at `1`"),
        ("sudoku", "sudoku/8/8/zzzj", "one of 4, 6, 9"),
        ("futoshiki", "minarism/2/1/g", "must be square"),
        ("hashi", "hashi/2/1/19", "at r1c2 .* no clue for the code `9`"),
        ("numberlink", "numlin/2/1/..", r"no clue for the code `\?`"),
        ("nonogram", "nonogram/1/1/1.", "unknown length"),
        ("star-battle", "starbattle/2/2/0/o0", "at least 1"),
        ("lits", "lits/2/2/g0", "between r1c1 and r1c2 lies within a room"),
        ("fillomino", "fillomino/2/2/jg", "cut short"),
        ("suguru", "suguru/2/2/001ig", "a second clue"),
        ("galaxies", "tentaisho/2/1/0e", "two dots"),
        ("galaxies", "tentaisho/1/1/eg", "a second clue"),
        ("battleships", "battleship/1/1/hg//p", "not straight"),
        ("battleships", "battleship/1/1/hg/1/22u", "not straight"),
    ],
)
def test_refused_addresses(spec, address, words):
    with pytest.raises(InputError, match=words):
        load(spec, SITE + address)


def test_what_changes_no_rule_is_passed_over():
    assert load("yajilin", SITE + "yajilin/b/2/2/d").link() == SITE + "yajilin/2/2/d"
    assert load("norinori", SITE + "norinori/2/2/g0").link() == SITE + "norinori/2/2/00"
    assert load("slitherlink", SITE + "slither/2/1/.3").link() == SITE + "slither/2/1/gd"


@pytest.mark.parametrize("size", ["301/2", "2/" + "9" * 5000])
def test_an_oversized_board(size):
    with pytest.raises(LimitError, match="at most 300"):
        load("simple-loop", f"{SITE}simpleloop/{size}/")


@pytest.mark.parametrize(
    ("spec", "address", "count"),
    [
        ("hashi", "hashi/3/1/.g.", 2),
        ("minesweeper", "mines/3/1/g.g", 4),
        ("shikaku", "shikaku/4/1/.h.", 3),
        ("galaxies", "tentaisho/3/1/ge4", 1),
        ("fillomino", "fillomino/3/1/i", 3),
        ("fillomino", "fillomino/3/1/ig", 1),
        ("pentominous", "pentominous/5/1/kg", 0),
        # A hole cuts the one room in two. It keeps numbers apart, but not from view.
        ("suguru", "suguru/5/1/0k4", 4),
        ("ripple-effect", "ripple/5/1/0k4", 3),
    ],
)
def test_untold_numbers_holes_and_given_borders(spec, address, count):
    puzzle = load(spec, SITE + address)
    assert puzzle.count().count == load(spec, puzzle.link()).count().count == count


@pytest.mark.parametrize(
    ("spec", "data", "words"),
    [
        ("queens", {}, "no address for a puzzle of `Queens`"),
        ("killer-sudoku", {}, "no address"),
        ("sudoku", {"clues": [["."] * 8] * 8}, "one of 4, 6, 9"),
        ("sudoku", {"clues": [["."] * 6] * 6, "box_height": 3}, "`box_height`"),
        ("minesweeper", {"mines": 3}, "`mines`"),
        ("five-cells", {"size": 3}, "`size`"),
        ("futoshiki", {"clues": rows("1 ./. ."), "less": []}, "`clues`"),
        ("futoshiki", {"n": 2, "less": [[(1, 1), (1, 2)], [(1, 2), (1, 1)]]}, "for a sign"),
        ("kurotto", {"clues": rows(". 2000000")}, "`2000000` at r1c2"),
        ("tapa", {"clues": [["6/1", "."]]}, "`6/1` at r1c1"),
        ("kakuro", {"clues": rows(r"# 3\/\3 3")}, "`3` at r2c2"),
        ("kakuro", {"clues": rows(r"\3 ./# #")}, "r1c1"),
        ("star-battle", {"areas": rows("a b/b a")}, "several pieces"),
        ("lits", {"rooms": rows("a . b")}, "r1c2 is in no room"),
        ("aqre", {"rooms": rows("a a"), "clues": rows("1 2")}, "two numbers"),
        ("nonogram", {"across": [[1, 1]], "down": [[1], [1]]}, "do not fit"),
        ("tents", {"field": rows("T ."), "down": [256, 0], "across": [1]}, "cannot have 256"),
        ("nurikabe", {"clues": [["1"] + ["."] * 300]}, "at most 300"),
    ],
)
def test_what_an_address_cannot_hold(spec, data, words):
    puzzle = load(spec, **data)
    with pytest.raises(InputError, match=words):
        puzzle.link()


def test_words_become_numbers_that_are_not_in_use():
    assert load("numberlink", clues=rows("A A/1 1")).link() == SITE + "numlin/2/2/2211"
    assert load("numberlink", clues=rows("A A"), fill=True).link() == SITE + "arukone/2/1/11"


def test_only_a_spec_with_the_same_rules_inherits_a_link():
    assert loads("extends: masyu\ntitle: Pearls").link() == load("masyu").link()
    for more in ("constraints: [len(loop) > 4]", "define: {axes: '[]'}", "link: none"):
        with pytest.raises(InputError, match="no address"):
            loads(f"extends: masyu\n{more}").link()


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("{name: a}", "needs a `name` and a `body`"),
        ("{name: A/b, body: {hex: clues}}", "small letters"),
        ("{name: a, body: {hx: clues}}", "did you mean `hex`"),
        ("{name: a, body: {hex: clue}}", "did you mean `clues`"),
        ("{name: a, body: {hex: clues, bits: clues}}", "one encoding"),
        ("{name: a, body: {fleet: clues}}", "of type list"),
        ("{name: a, body: {margins: clues}}", "a list and a list"),
        ("{name: a, body: {arrows: clues}}", "the `parts` number, marks"),
        ("{name: a, body: {room-numbers: clues}}", "needs `borders`"),
        ("{name: a, body: [{hex: clues}, {hex: clues}]}", "filled already"),
        ("{name: a, body: {hex: clues, strays: true}}", "takes no `strays`"),
        ("{name: a, body: {circles: clues, codes: {1: q}}}", "`q` is not a mark"),
        ("{name: a, with: {n: 1}, body: {hex: clues}}", "no parameter `n`"),
    ],
)
def test_mistakes_in_the_section(section, words):
    with pytest.raises(InputError, match=words) as raised:
        Spec.of_text(f"extends: masyu\nlink: {section}")
    assert raised.value.place.line == 2


def test_draw_and_generate_write_addresses():
    assert records("draw", "slitherlink", RING, "--link") == [{"link": RING}]
    assert clew("draw", "slitherlink", "--json").exit_code == 2
    for spec, size in (("slitherlink", 3), ("heyawake", 4)):
        asked = "generate", spec, "--size", size, "--seed", 1, "--count", 2, "--link"
        addresses = clew(*asked).stdout.split()
        made = records(*asked)[0]["puzzles"]
        assert [one["link"] for one in made] == addresses and len(set(addresses)) == 2
        for one in made:
            assert (
                clew("draw", spec, "-", "--link", stdin=one["data"]).stdout.strip() == one["link"]
            )
            assert load(spec, one["link"]).count().count == 1
    assert "no address" in clew("generate", "kenken", "--link").stderr


def test_the_codecs_are_imported_only_for_an_address():
    script = "import sys, framework; framework.load('masyu').solve(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "links.form" in loaded and "links.codecs" not in loaded
