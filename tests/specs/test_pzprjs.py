"""Each spec accepts the right boards of pzprjs, and rejects a broken one by the rule it breaks."""

import re
from collections import Counter
from typing import NamedTuple

import pytest
from support.pzprjs import GENRES, File, genre_names, script

from framework import InputError, Puzzle, catalogue, load, loads
from framework.formats.document import Scalar
from framework.model.errors import Place
from framework.spec.reading.formulas import formula
from framework.spec.reading.spec import Spec, Statement


class Forbidden(NamedTuple):
    """The variables have values, but none that draw this board, whatever the rules. Nor would
    adding to it help, unless it is `for_lack` of something."""

    why: str
    for_lack: bool = False


class Unfinished(NamedTuple):
    """A line is open, or a cell is empty, so no values draw the board as it stands. Every way to
    finish it breaks the rules that have the words of `rule`; with none, some way solves it."""

    rule: str | None = None


class Refused(NamedTuple):
    need: str


UNFINISHED, ANY_RULE, VARIANT = Unfinished(), "", "the variant's rule"
FORK = Forbidden("a line branches or crosses itself")
BORDER = Forbidden("a border lies within a region", for_lack=True)
NO_GALAXY = Forbidden("a region is not within the reach of one dot", for_lack=True)
NO_BOX = Forbidden("a region is no rectangle of its number's area", for_lack=True)
# These break no rule of their genres. The editor takes no board as solved that has no mark on it,
# though it has no clue either. One of its options asks for a number in every cell of a fillomino.
BARE = "a board with no clues and no marks"
UNWRITTEN = "right borders, with no number written in a block"

LOOP = {
    **dict.fromkeys(["lnBranch", "lnCross"], FORK),
    **dict.fromkeys(["brNoLine", "lnDeadEnd"], UNFINISHED),
    "lnPlLoop": Forbidden("there are two loops"),
    "anNoArrow": Refused("a number has an arrow"),
}
LINKS = {
    **LOOP,
    **dict.fromkeys(["lcTripleNum", "lcOnNum"], Forbidden("a line goes through a mark")),
    **dict.fromkeys(["lnBranch", "lnCross", "nmConnDiff", "lcIsolate"], Unfinished("two lines")),
    "nmNoLine": UNFINISHED,
}
COMMON = {
    "ceNoNum": UNFINISHED,
    "bdDeadEnd": BORDER,
    "brNoShade": BARE,
    "cs2x2": "2 x 2",
    "csAdjacent": "do not touch",
    **dict.fromkeys(["csDivide", "cuDivide", "cuDivideRB"], "one piece"),
    **dict.fromkeys(["bkShadeNe", "nmSumViewNe", "nmBorderNe"], "a number"),
}
# For each code, words of the rule that the board breaks. `CODE 2` is the second board with it.
VERDICTS = {
    "castle": LOOP
    | dict.fromkeys(["anLineLt", "anLineGt"], "a number")
    | dict.fromkeys(["shInside", "cuOutside"], "inside"),
    "country": LOOP
    | dict.fromkeys(["bkPassTwice", "bkNoLine"], "a room once")
    | {"bkLineNe": Unfinished("a number"), "cbNoLine": "across a border"},
    "hashikake": {"brNoLine": BARE, "lcDivided": "one group"}
    | dict.fromkeys(["nmLineGt", "nmLineLt"], "a number"),
    "mashu": LOOP
    | {
        "mashuWCurve": Unfinished("straight through a white"),
        "mashuBStrig": Unfinished("turns on a black"),
        "mashuBCvNbr": Unfinished("straight next to a black"),
        "mashuWStNbr": Unfinished("turns next to a white"),
        "mashuOnLine": UNFINISHED,
    },
    "numlin": LINKS | {"brNoLine": BARE},
    "arukone": LINKS | {"ceNoLine": "every cell", "lnDeadEnd": Unfinished("two lines")},
    "simpleloop": LOOP
    | {
        "ceNoLine": Forbidden("the loop misses a cell", for_lack=True),
        "lnDeadEnd": Forbidden("the line leaves no way through every cell"),
    },
    "slither": LOOP
    | dict.fromkeys(["nmLineNe", "lnDeadEnd"], Unfinished("a number"))
    | {"cxNoLine": VARIANT},
    "yajilin": LOOP
    | {"lnOnShade": Unfinished("shaded or on the loop"), "csAdjacent": Unfinished("do not touch")}
    | {"anShadeNe": "a number", "ceEmpty": "shaded or on the loop"}
    | {"lnDeadEnd": Unfinished("shaded or on the loop"), "shInside": VARIANT},
    "minarism": {
        "nmDupRow": Unfinished("a row"),
        "nmIneqNe": Unfinished("a sign"),
        "nmSubNe": Unfinished(VARIANT),
    },
    "kakuro": {"nmDupRow": Unfinished("repeats"), "nmSumRowNe": Unfinished("adds up")},
    "ripple": {"bkDupNum": Unfinished("a room"), "nmSmallGap": Unfinished("come again")},
    "suguru": {"bkDupNum": Unfinished("a room"), "nmAround": Unfinished("do not touch")},
    "skyscrapers": {"nmDupRow": Unfinished("repeats"), "nmSightNe": UNFINISHED},
    "sudoku": {"bkDupNum": Unfinished("a box"), "nmDupRow": Unfinished("a column")},
    "fillomino": {
        "bkSizeLt": Unfinished("a number"),
        "bsSameNum": Unfinished("a number|do not touch"),
    }
    | dict.fromkeys(["bkSizeGt", "bkSizeLt 2", "bkMixedNum"], "a number")
    | {
        "ceNoNum": UNWRITTEN,
        "ceNoNum 2": UNFINISHED,
        "bkSizeGt3": Unfinished(ANY_RULE),
        "bkSizeGt3 2": VARIANT,
    },
    "fivecells": {
        "bkSizeLt5": "its size",
        "bkSizeGt5": "its size",
        "nmBorderNe": BORDER,
    },
    "fourcells": {"bkSizeLt4": "its size", "bkSizeGt4": "its size"},
    "nawabari": {"bkNotRect": "a rectangle", "bkNoNum": "one number", "bkNumGe2": "one number"},
    "pentominous": dict.fromkeys(["bkSizeGt", "bkSizeLt"], "five cells")
    | {"nmShapeNe": "a letter", "bsSameShape": "do not touch", "bdUnused": "a given border"},
    "lightup": {"nmAkariNe": "a number", "akariDup": "shines on another", "ceDark": "is lit"},
    "aqre": {"cs3": "no four", "cu3": "no four", "cbShade": VARIANT, "cbUnshade": VARIANT},
    "battleship": dict.fromkeys(["csPieceExtra", "csMismatch"], "a given cell")
    | dict.fromkeys(["bankGt", "bankLt"], "the fleet")
    | {"bankInvalid": "are straight", "shDiag": "do not touch", "exShadeNe": "a number"},
    "canal": {"nmShadeViewNe": "a number"},
    "cave": {"csConnOut": "joined to the edge"},
    "chocona": {"csNotRect": "a rectangle"},
    "tentaisho": dict.fromkeys(["bdPassStar", "bkNoStar", "bkNotSymSt", "bkPlStar"], NO_GALAXY),
    "heyawake": {"bkUnshadeConsecGt3": "two borders"},
    "hitori": {"nmDupRow": "twice"},
    "kurotto": {"nmSumSizeNe": "a number"},
    "lits": {"bsSameShape": "one shape"}
    | dict.fromkeys(["bkShadeGt4", "bkShadeDivide", "bkNoShade", "bkShadeLt4"], "one tetromino"),
    "mines": {"nmMinesNe": "counts the mines"},
    "nonogram": {"exNoMatch": "its runs"},
    "norinori": dict.fromkeys(["csGt2", "csLt2"], "one shaded neighbour")
    | dict.fromkeys(["bkShadeGt2", "bkShadeLt2", "bkNoShade"], "a room"),
    "nurikabe": {"cs2x2": "no pool", "bkSizeNe": "of that size"}
    | dict.fromkeys(["bkNoNum", "bkNumGe2"], "holds one number"),
    "nurimisaki": dict.fromkeys(["brNoShade", "cu2x2"], "2 x 2")
    | dict.fromkeys(["circleNotPromontory", "nonCirclePromontory"], "the capes"),
    "shakashaka": {"brNoTriangle": BARE, "cuNotRectx": "right angles"}
    | dict.fromkeys(["nmTriangleGt", "nmTriangleLt"], "a number"),
    "shikaku": dict.fromkeys(["bkNoNum", "bkNumGe2", "bkNotRect", "bkSizeNe"], NO_BOX),
    "shimaguni": {"cbShade": "do not touch", "bsEqShade": "differ in size"}
    | dict.fromkeys(["bkShadeDivide", "bkNoShade"], "one island"),
    "starbattle": {"starAround": "do not touch", "lnStarNe": "a row or column"}
    | dict.fromkeys(["bkStarGt", "bkStarLt"], "a region"),
    "tapa": {"ceTapaNe": "the runs"},
    "tents": {"tentAround": "do not touch", "exTentNe": "a number"}
    | dict.fromkeys(["nmTentNone", "nmTreeNone", "nmTentLt", "nmTentGt"], "of its own"),
    "yinyang": dict.fromkeys(["ms2x2", "mu2x2"], Unfinished("2 x 2"))
    | dict.fromkeys(["msDivide", "muDivide"], UNFINISHED),
}


def allows(puzzle, facts, rule):
    """Whether the facts can hold under the rules that have these words; for None, under none."""
    tree = formula(Scalar.whole("answer", f"all([{', '.join(['true', *facts])}])"))
    answer = puzzle.instance.rules_of(Statement("answer", Place("answer"), (), {"require": tree}))
    kept = [
        r for r in puzzle.model.rules if rule is not None and re.search(rule, r.origin.sentence)
    ]
    result = Puzzle(puzzle.model._replace(rules=(*kept, *answer))).solve()
    assert result.count or result.complete
    return result.count > 0


def judge(name, sample, verdict):
    """Holds the board to its verdict, and says of which kind it is."""
    spec, read = GENRES[name]
    file = File(sample.text)
    data, drawn, undrawn, variant = read(file)
    if isinstance(verdict, Refused):
        with pytest.raises(InputError, match=verdict.need):
            load(spec, **data)
        return "refused as data"
    more = f"constraints:\n  {VARIANT}: {variant}" * bool(variant)
    puzzle, whole = loads(f"extends: {spec}\n{more}", **data), [*drawn, *undrawn]
    if verdict in (None, BARE, UNWRITTEN):
        assert file.is_bare == (verdict == BARE)
        assert verdict != BARE or sample.code in ("brNoLine", "brNoShade", "brNoTriangle")
        assert allows(puzzle, whole, ANY_RULE), sample
        return "accepted" if verdict is None else "blank"
    if isinstance(verdict, str):
        assert allows(puzzle, whole, None) and not allows(puzzle, whole, verdict), sample
        return "rejected"
    assert allows(puzzle, [], None) and not allows(puzzle, whole, None), sample
    if isinstance(verdict, Forbidden):
        assert verdict.for_lack or not allows(puzzle, drawn, None), sample
        return "no answer"
    if verdict.rule is None:
        assert allows(puzzle, drawn, ANY_RULE), sample
        return "unfinished"
    assert allows(puzzle, drawn, None) and not allows(puzzle, drawn, verdict.rule), sample
    return "rejected however it is finished"


def judge_all(checkout, name):
    verdicts, seen, kinds = COMMON | VERDICTS.get(name, {}), Counter(), Counter()
    for sample in script(checkout, name)[1]:
        seen[sample.code] += 1
        verdict = verdicts.get(f"{sample.code} {seen[sample.code]}")
        kinds[judge(name, sample, sample.code and (verdict or verdicts[sample.code]))] += 1
    return kinds


@pytest.mark.slow
@pytest.mark.parametrize("name", GENRES)
def test_right_boards_are_accepted_and_broken_ones_rejected(pzprjs, name):
    kinds = judge_all(pzprjs, name)
    assert kinds["accepted"] >= 1
    assert kinds.total() - kinds["accepted"] - kinds["blank"] >= 1


@pytest.mark.parametrize("name", GENRES)
def test_the_sample_address_is_the_puzzle_of_the_sample_boards(pzprjs, name):
    (spec, read), (address, samples) = GENRES[name], script(pzprjs, name)
    if name == "minarism":
        with pytest.raises(InputError, match="a number between r1c1 and r2c1"):
            load(spec, address)
        return
    puzzle, found = load(spec, address), []
    if name != "tentaisho":  # whose dots have colours, which no rule minds
        assert puzzle.link().split("/")[4:] == address.split("/")[4:]
    for sample in (sample for sample in samples if sample.code is None):
        answer = read(File(sample.text))
        if answer.variant:
            continue
        # The data of a fillomino has the numbers that its solver wrote, too.
        if name == "fillomino" or load(spec, **answer.data).link() == puzzle.link():
            found.append(allows(puzzle, [*answer.drawn, *answer.undrawn], ANY_RULE))
    assert found and all(found)


def test_every_spec_with_a_link_is_held_to_the_boards():
    linked = {name for name, path in catalogue().items() if Spec.read(path).links}
    assert linked == {spec for spec, _ in GENRES.values()}


def test_every_spec_that_is_named_as_one_of_its_genres_is_too(pzprjs):
    theirs = genre_names(pzprjs)
    named = {name for name in catalogue() if name.replace("-", "") in theirs}
    assert len(named) > 30 and named <= {spec for spec, _ in GENRES.values()}
