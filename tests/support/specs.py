"""Random specs over the whole language, as YAML text, with their solutions by brute force."""

import json
import random
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

from .interpreter import (
    WAYS,
    WORDS,
    Clue,
    Cut,
    Route,
    Square,
    Table,
    Undefined,
    World,
    cuts,
    literal,
    loops_text,
    number,
    plain,
    routes,
    text,
    touch,
)

DECIMALS = [Fraction(text) for text in ("0.5", "1.5", "-0.25", "2.4", "0.1")]
PIECES = ["king", "queen", "rook", "bishop", "knight"]
MOST_ASSIGNMENTS = 100
INTS, BOOLS, CELLS = ("list", "int"), ("list", "bool"), ("list", "cell")
OF_REGIONS = {"region", "regions", "rectangle", "same_shape", "height", "width"}
ARROWS = {".": None, "x": Clue(), "1": Clue(1), "2e": Clue(2, "east"), "0w": Clue(0, "west")}
ARROWS |= {"?s": Clue(None, "south"), "1n": Clue(1, "north"), "e": Clue(None, "east")}
RINGS = {"2": [2], "3": [3], "1/1": [1, 1], "2/1": [2, 1], "?": [None], "1/?": [1, None]}


def constant(value):
    return ("constant", value)


def name(word):
    return ("name", word)


def call(function, *args):
    return ("call", function, *args)


def by_position(values):
    """An array is indexed by its keys, so one that may be an array is first made a plain list."""
    return ("+", values, ("list",)) if values[0] in ("name", "if", "index", "call") else values


class RandomSpec:
    """Kinds of value are "int", "bool", "word", "cell", and ("list", kind) for their lists.

    A spec `about` a word has what that needs, and one rule that turns on it. In any other the
    word is too rare, and too deep in a rule, for a fault to show soon.
    """

    def __init__(self, seed, about=None):
        self.random = random.Random(f"{about} {seed}" if about else seed)
        self.pick, self.between = self.random.choice, self.random.randint
        self.size = self.pick([(1, 3), (2, 2), (2, 2), (3, 1), (2, 3)])
        if about == "inside" or (not about and self.chance(0.02)):
            self.size = self.pick([(2, 2), (2, 3), (3, 3), (3, 3), (3, 4)])
        elif about:
            self.size = self.pick([(2, 2), (2, 2), (2, 3), (3, 2)])
        self.cells = World(*self.size, {}, {}).cells
        self.grid = {c: self.pick([None, 1, 2]) for c in self.cells}
        weights = {
            edge: self.amount(1, 3) for edge in [(1, 2), (1, 3), (2, 3)][: self.between(1, 3)]
        }
        graph = {a: {} for edge in weights for a in edge}
        for (a, b), weight in weights.items():
            graph[a][b] = graph[b][a] = weight
        costs = {word: self.amount(-1, 3) for word in WORDS}
        self.data = {"n": self.between(1, 3), "marks": self.grid, "cost": costs, "roads": graph}
        self.arrows = {c: self.pick(list(ARROWS)) for c in self.cells}
        self.rings = {c: self.pick(list(RINGS)) for c in self.cells}
        self.data["arrows"] = {c: ARROWS[mark] for c, mark in self.arrows.items()}
        self.data["rings"] = {c: Clue(lengths=RINGS[mark]) for c, mark in self.rings.items()}
        self.declarations, self.choices, self.shapes, self.path = {}, {}, {}, None
        self.definitions, self.signatures, self.fresh = {}, {}, 0
        self.cut = self.teams = self.loop = None
        if about in ("inside", "sides") or len(self.cells) > 6 or (not about and self.chance(0.02)):
            self.declare_loop("v_0")
        elif about in ("partition", "regions") or (about in OF_REGIONS and self.chance(0.5)):
            self.declare_partition("v_0", about == "partition")
        elif about:
            self.declare("v_0", "bool", "cells" if len(self.cells) == 4 else "1..3")
            self.declare("v_1", "cell")
        for _ in range(6):
            self.declare(f"v_{len(self.declarations)}")
        share = 0.5 if about == "helper" else 0.08
        self.helpers = [variable for variable in self.declarations if self.chance(share)]
        for variable in self.helpers:
            self.declarations[variable]["helper"] = "true"
        for _ in range(self.pick([0, 0, 1, 2])):
            self.define(f"f_{len(self.definitions)}")
        self.rules = [self.rule() for _ in range(self.pick([1, 1, 2]))]
        self.objective = self.make("int", 2, {}) if self.chance(0.2) else None
        self.aim = self.pick(["minimize", "maximize"])
        if about not in (None, "helper"):
            self.rules = [([], None, self.condition_about(about))]

    def chance(self, share):
        return self.random.random() < share

    def amount(self, low, high):
        return self.pick(DECIMALS) if self.chance(0.2) else self.between(low, high)

    def some(self, values, least=1, most=3):
        return self.random.sample(values, self.between(least, min(most, len(values))))

    def fits(self, count):
        return count * prod(map(len, self.choices.values())) <= MOST_ASSIGNMENTS

    def declare(self, variable, kind=None, over=None):
        is_small = len(self.cells) <= 6  # or its paths and partitions are too many to list
        if is_small and not (kind or self.path) and self.chance(0.07):
            return self.declare_path(variable)
        if is_small and not (kind or self.cut) and self.chance(0.08):
            return self.declare_partition(variable)
        kind = kind or self.pick(
            ["int"] * 4 + ["bool"] * 3 + ["word", "cell", "cell", ("list", "cell")]
        )
        if kind == "int":
            low = self.between(-2, 1)
            domain = list(range(low, low + self.between(2, 4)))
            written = f"{low}..{domain[-1]}"
            if self.chance(0.3):
                pool = [-3, 0, 1, 2, 3, 5] + DECIMALS * self.chance(0.4)
                domain = self.some(pool + [None] * self.chance(0.3), 2)
                written = literal(domain)
        elif kind == "bool":
            domain, written = [False, True], "bool"
        else:
            lists = [self.cells[:1], self.cells[:2], self.cells[1:], []]
            pool = {"word": WORDS, "cell": self.cells}.get(kind, lists)
            domain = self.some(pool, 2)
            domain = sorted(domain, key=WORDS.index) if kind == "word" else domain
            domain += [None] * (pool is not lists and self.chance(0.25))
            written = literal(domain)
        over = over or self.pick(
            [None] * 3 + ["1..2", "1..3", "cells", "[red, no]", "i in 1..2, j in 1..i"]
        )
        over = over if isinstance(kind, str) else None
        keys = {"1..2": [1, 2], "1..3": [1, 2, 3], "cells": self.cells, "[red, no]": WORDS[:2]}
        keys = keys.get(over, [0, 1, 2] if over else [None])
        options, settings = dict.fromkeys(keys, domain), {"domain": written, "over": over}
        if over == "cells" and {1, 2} <= set(domain) and self.chance(0.7):
            settings["given"] = "marks"
            options |= {c: [mark] for c, mark in self.grid.items() if mark}
        elif over in ("1..2", "1..3") and self.chance(0.2):
            options[1] = [self.pick([value for value in domain if value is not None])]
            settings["given"] = literal(options[1])
        if not self.fits(prod(map(len, options.values()))):
            return None
        rows = product(*options.values())
        if not over:
            self.choices[variable] = domain
        elif over.startswith("i in"):
            self.choices[variable] = [
                Table({1: Table({1: a}), 2: Table({1: b, 2: c})}) for a, b, c in rows
            ]
        else:
            self.choices[variable] = [Table(zip(keys, row, strict=True)) for row in rows]
        self.declarations[variable] = {key: v for key, v in settings.items() if v}
        self.shapes[variable] = kind, over

    def declare_partition(self, variable, may_be_graph=True):
        places, whole, joined = self.cells, "cells", touch
        if may_be_graph and self.chance(0.2):
            graph = self.data["roads"]
            places, whole, joined = list(graph), "roads", lambda a, b: b in graph[a]
        elif self.chance(0.2):
            places = sorted(self.some(self.cells, 2, 5))
            whole = literal(places)
        if self.fits(len(ways := cuts(places, joined))):
            self.declarations[variable], self.choices[variable] = {"partition": whole}, ways
            setattr(self, "teams" if whole == "roads" else "cut", name(variable))

    def declare_loop(self, variable):
        """Through corners, on a board too small for a loop through cells to go round one."""
        on_corners = min(self.size) < 3
        places = World(*(side + on_corners for side in self.size), {}, {}).cells
        found = routes(places, touch, None, None, False, True)
        path = {"through": "corners" if on_corners else "cells", "closed": "true"}
        self.declarations[variable], self.loop = {"path": path}, name(variable)
        self.choices[variable] = [route._replace(on_corners=on_corners) for route in found]
        if not on_corners:
            self.path, self.has_start = self.loop, False

    def declare_path(self, variable):
        places, path = self.cells, {}
        if self.chance(0.3):
            places = sorted(self.some(self.cells, 2, 5))
            path["through"] = literal(places)
        steps = [step for step in WAYS.values() if 0 in step]
        if self.chance(0.5):
            ways = self.some(list(WAYS), 2, 8)
            steps, path["moves"] = [WAYS[way] for way in ways], f"[{', '.join(ways)}]"
        closed, every = self.chance(0.3), self.chance(0.2)
        starts = self.some(places, 1, 2) if self.chance(0.6) else None
        ends = self.some(places, 1, 2) if not closed and self.chance(0.5) else None
        path |= {key: literal(v) for key, v in [("from", starts), ("to", ends)] if v}
        path |= {"closed": literal(closed)} | ({"visits": "all"} if every else {})

        def moves(a, b):
            return (b.row - a.row, b.column - a.column) in steps

        found = routes(places, moves, starts, ends, every, closed)
        if self.fits(len(found)) and (found or self.chance(0.1)):
            # Whether one-way moves on a narrow board leave a loop a direction is a moot point.
            two_way = all((-down, -right) in steps for down, right in steps)
            if (
                closed
                and not starts
                and not two_way
                and all(moves(b, a) for a in places for b in places if moves(a, b))
            ):
                return
            self.declarations[variable], self.choices[variable] = {"path": path}, found
            self.path, self.has_start = name(variable), bool(starts or not closed)

    def define(self, function):
        kinds = [self.pick(["int", "bool", "cell"]) for _ in range(self.between(0, 2))]
        local = {f"a_{i}": kind for i, kind in enumerate(kinds)}
        kind = self.pick(["int", "bool", ("list", "int"), "cell"])
        self.definitions[function] = list(local), self.make(kind, 2, local)
        self.signatures[function] = kind, kinds

    def rule(self):
        loops, local = self.loops(1, {}) if self.chance(0.3) else ([], {})
        guard = self.make("bool", 1, local) if self.chance(0.15) else None
        return loops, guard, self.make("bool", self.between(1, 3), local)

    def condition_about(self, word):
        """That a use of the word, which varies if one is soon found, has one of its values."""
        world = World(*self.size, self.data, self.definitions)
        rows = list(product(*self.choices.values()))
        for _ in range(8):
            forms = self.board_forms(lambda kind: self.make(kind, self.pick([0, 0, 1]), {}))
            kind, form = self.pick([(kind, form) for w, kind, form in forms if w == word])
            tree, met = form(), {}
            for values in self.random.sample(rows, min(len(rows), 12)):
                world.values.update(zip(self.choices, values, strict=True))
                with suppress(Undefined):
                    value = plain(world.value(tree, {}))
                    met[repr(value)] = value
            if len(met) > 1:
                break
        if kind != "bool":
            value = self.pick(list(met.values()) or [None])
            aim = constant(value)
            if isinstance(value, Fraction):  # a third has no decimal
                aim = ("/", constant(value.numerator), constant(value.denominator))
            tree = ("compare", tree, "==", aim)
        other = self.make("bool", 1, {})
        return self.pick([tree, tree, ("not", tree), ("iff", tree, other), ("or", other, tree)])

    def loops(self, depth, local):
        loops = []
        for _ in range(self.pick([1, 1, 1, 1, 2])):
            kind = self.pick(["int", "int", "cell", "cell", "word", "bool"])
            source, kinds = self.make(("list", kind), depth, local), [kind]
            if self.chance(0.3):
                other = self.make(("list", "int"), 0, local)
                source, kinds = self.pick(
                    [
                        (call(self.pick(["pairs", "consecutive"]), source), [kind, kind]),
                        (call("enumerate", source), ["int", kind]),
                        (call("zip", source, other), [kind, "int"]),
                        (call("edges", name("roads")), ["int", "int"]),
                        (self.blocks(), [("list", "cell")]),
                    ]
                )
            self.fresh += len(kinds)
            names = [f"k_{(self.fresh - i) % 4}" for i in range(len(kinds))]  # they may hide others
            local = local | dict(zip(names, kinds, strict=True))
            loops.append(
                (names, source, self.make("bool", depth, local) if self.chance(0.45) else None)
            )
        return loops, local

    def blocks(self):
        side = self.pick([1, self.size[1]])
        return self.pick(
            [
                name("rows"),
                name("columns"),
                call("windows", constant(self.between(1, 2)), constant(self.between(1, 2))),
                call("placements", constant(self.some(self.cells))),
                call("boxes", constant(self.size[0]), constant(side)),
                call("regions", name("marks")),
                *[call("regions", self.cut)] * 5 * bool(self.cut),
            ]
        )

    def leaf(self, kind, local):
        found = [name(n) for n, k in local.items() if k == kind] * 2
        for variable, (held, over) in self.shapes.items():
            if (over and kind == ("list", held)) or (held == kind and not over):
                found.append(name(variable))
            elif held == kind:
                keys = {"cells": [self.pick(self.cells)], "[red, no]": [self.pick(WORDS[:2])]}
                keys = keys.get(over, [2] * ("," in over) + [self.between(1, 2)])
                found.append(("index", name(variable), *map(constant, keys)))
        if self.cut and kind == ("list", "cell"):
            found += [("index", self.cut, self.leaf("cell", local))] * 3
        if found and self.chance(0.85):
            return self.pick(found)
        if kind == "int" and self.chance(0.1):
            return constant(self.pick(DECIMALS))
        if kind == "int":
            return name("n") if self.chance(0.1) else constant(self.pick([1, 1, 2, 2, 3, -1, -2]))
        if kind == "bool":
            if self.chance(0.2):
                return constant(self.chance(0.5))
            return ("compare", self.leaf("int", local), self.pick(["==", "<", "!="]), constant(1))
        if kind == "word":
            return self.pick([name("red"), name("no"), *map(constant, WORDS)])
        if kind == "cell":
            return constant(self.pick(self.cells))
        if kind[1] == "cell" and self.chance(0.5):
            return self.pick([name("cells"), call("find", name("marks"))])
        if kind[1] == "int" and self.chance(0.3):
            return ("..", constant(self.between(0, 1)), constant(self.between(1, 3)))
        return ("list", *(self.leaf(kind[1], local) for _ in range(self.between(1, 3))))

    def whole_leaf(self):
        return ("//", self.leaf("int", {}), constant(1))

    def make(self, kind, depth, local):
        if depth <= 0:
            return self.leaf(kind, local)

        def sub(kind):
            return self.make(kind, depth - self.pick([1, 1, 2]), local)

        forms = [lambda: ("if", sub(kind), sub("bool"), sub(kind))]
        if isinstance(kind, str):
            forms += [
                lambda: ("index", by_position(sub(("list", kind))), sub("int")),
                lambda: call(self.pick(["first", "last"]), sub(("list", kind))),
            ]
        for variable, (held, over) in self.shapes.items():
            key = {"cells": "cell", "[red, no]": "word"}.get(over, "int")
            nested = over and over.startswith("i in")
            if over and held == kind:
                keys = [key] * (1 + nested)
                forms += [lambda v=variable, ks=keys: ("index", name(v), *map(sub, ks))] * 2
            elif over and kind == ("list", held):
                key = key if nested else ("list", key)
                forms += [lambda v=variable, k=key: ("index", name(v), sub(k))] * 2
        for function, (result, kinds) in self.signatures.items():
            if result == kind:
                use = lambda f=function, ks=kinds: call(f, *map(sub, ks)) if ks else name(f)  # noqa: E731
                forms += [use] * 3
        forms += [form for _, result, form in self.board_forms(sub) if result == kind]
        if isinstance(kind, str):
            forms += getattr(self, f"{kind}_forms")(sub)
        else:
            forms += self.list_forms(sub, kind, depth, local)
        return self.pick(forms)()

    def int_forms(self, sub):
        ints, pick = ("list", "int"), self.pick
        forms = [lambda: (pick(["+", "-", "*", "/", "//", "%"]), sub("int"), sub("int"))] * 5
        forms += [
            lambda: (pick("+-"), (pick("+-"), sub("int"), sub("bool")), sub("int")),
            lambda: ("**", self.leaf("int", {}), pick([constant(2), self.leaf("int", {})])),
            lambda: pick([("minus", sub("int")), call("abs", sub("int"))]),
            lambda: call(pick(["min", "max"]), sub("int"), sub("int")),
            lambda: call(pick(["min", "max", "sum", "product"]), sub(ints)),
            lambda: call("sum", sub(ints)),
            lambda: call("count", sub(("list", "bool"))),
            lambda: call("len", sub(("list", pick(["int", "cell", "word"])))),
            lambda: (pick(["row", "column"]), sub("cell")),
            lambda: ("index", name("marks"), sub("cell")),
            lambda: ("index", name("cost"), sub("word")),
            lambda: call("weight", name("roads"), constant(1), sub("int")),
        ]
        if self.path:
            forms += [lambda: call("length", self.path)] * 3
            forms += [lambda: call("step", self.path, sub("cell"))] * 4 * self.has_start
        return forms

    def board_forms(self, sub):
        """The words of regions, loops, lines and clues: each with its kind, and a way to use it."""
        pick, cut = self.pick, self.cut

        def some_cells():
            test = self.make("bool", pick([0, 1]), {"k_0": "cell"})
            tests = [("index", name(v), name("k_0")) for v in arrays("bool", "cells")]
            some = ("for", name("k_0"), [(["k_0"], name("cells"), pick([test, *tests * 2]))])
            return pick([some, some, sub(CELLS)])

        def arrays(kind, *overs):
            return [v for v, (k, over) in self.shapes.items() if k == kind and over in overs]

        def group():
            return call("group", sub("cell"), some_cells())

        def block():
            return "index", cut, sub("cell")

        def shape():
            return pick([group, group, some_cells, *[block] * 6 * bool(cut)])()

        def summed(region, function, kind):
            item, test = (self.make(k, 1, {"k_0": "cell"}) for k in (kind, "bool"))
            loop = (["k_0"], region(), test if self.chance(0.3) else None)
            return call(function, ("for", item, [loop]))

        def uses_of(word, region):
            return [
                (word, CELLS, region),
                (word, "int", lambda: call("len", region())),
                (word, "int", lambda: summed(region, "sum", "int")),
                (word, "bool", lambda: summed(region, pick(["all", "any"]), "bool")),
                (word, "bool", lambda: ("compare", region(), pick(["==", "!="]), shape())),
                (word, "bool", lambda: ("compare", sub("cell"), pick(["in", "not in"]), region())),
            ]

        def row(kind, least=1):
            """A list whose length is fixed."""
            items = [sub(kind) for _ in range(self.between(least, 4))]
            items = [("not", item) for item in items] if kind == "bool" else items
            return pick([("list", *items), *map(name, arrays(kind, "1..3", "cells"))])

        def lengths():
            return constant(pick([[], [1], *RINGS.values()]))

        def clue(part):
            if part == "lengths":  # those of runs cannot depend on a variable
                return part, ("index", name("rings"), constant(pick(self.cells)))
            return part, ("index", name("arrows"), sub("cell"))

        def regular():
            kind = pick(["int", "bool", "bool", "word", "cell"])
            values = {"int": [-1, 0, 1, 2, DECIMALS[0]], "cell": self.cells, "word": WORDS}
            states = pick([[0, 1], [2, 0, 1], WORDS])
            steps = product(states, values.get(kind, [False, True]))
            moves = [[*step, pick(states)] for step in steps for _ in range(pick([0, 1, 1, 1, 2]))]
            automaton = moves, pick(states), self.some(states, 1, 2)
            return call("regular", row(kind, 0), *map(constant, automaton))

        def within():
            through = [constant(self.some(self.cells, 1, 5))] * self.chance(0.5)
            return call("within", sub("cell"), sub("int"), *through)

        def one_of(blocks):
            return "index", blocks, pick([sub("int"), constant(1), call("len", blocks)])

        def windows():
            sides = (constant(self.between(1, 2)) for _ in "hw")
            return one_of(call("windows", *sides, constant(pick(self.cells))))

        def inside():
            middle = [c for c in self.cells if 1 < c.row < self.size[0]] or self.cells
            return call("inside", self.loop, pick([sub("cell"), constant(pick(middle))]))

        def fenced():
            side = ("index", call("sides", sub("cell")), constant(self.between(1, 4)))
            return call("uses", self.loop, *(("index", side, constant(end)) for end in (1, 2)))

        def sight():
            line = pick([("seen", sub("cell")), ("ray", sub("cell"), name(pick(list(WAYS))))])
            seen = call("len", call(*line, some_cells()))
            sides = [pick([seen, (pick("+-"), seen, sub("int")), ("-", sub("int"), seen)])]
            sides.insert(pick([0, 1, 1]), self.leaf("int", {}))
            return "compare", sides[0], pick(["==", "!=", "<", "<=", ">", ">="]), sides[1]

        forms = [
            ("rectangle", "bool", lambda: call("rectangle", shape())),
            ("same_shape", "bool", lambda: call("same_shape", shape(), shape())),
            ("height", "int", lambda: call("height", shape())),
            ("width", "int", lambda: call("width", shape())),
            ("region", CELLS, lambda: call("region", cut or name("marks"), sub("cell"))),
        ] * (3 if cut else 1)
        forms += [
            *uses_of("group", group),
            ("seen", CELLS, lambda: call("seen", sub("cell"), some_cells())),
            (
                "seen",
                CELLS,
                lambda: call("seen", sub("cell"), some_cells(), constant(pick([0, 1]))),
            ),
            ("sight", "bool", sight),
            ("within", CELLS, within),
            ("ring", CELLS, lambda: ("-", call("ring", sub("cell")), constant([None]))),
            ("windows", CELLS, windows),
            (
                "placements",
                CELLS,
                lambda: one_of(call("placements", constant(self.some(self.cells)))),
            ),
            ("partners", INTS, lambda: call("partners", call("edges", name("roads")), sub("int"))),
            ("position", "int", lambda: call("position", sub(INTS), sub("int"))),
            ("position", "int", lambda: call("position", some_cells(), sub("cell"))),
            ("run_lengths", INTS, lambda: call("run_lengths", sub(BOOLS))),
            ("ring_lengths", INTS, lambda: call("ring_lengths", row("bool", 3))),
            ("runs_in_any_order", "bool", lambda: call("runs_in_any_order", sub(BOOLS), lengths())),
            ("runs_in_ring", "bool", lambda: call("runs_in_ring", row("bool"), lengths())),
            ("spaced", "bool", lambda: call("spaced", sub(BOOLS), constant(pick([0, 1, 2, 5])))),
            ("regular", "bool", regular),
            ("parts", "int", lambda: clue("size")),
            ("parts", "bool", lambda: ("compare", clue("way"), pick(["==", "!="]), name("east"))),
            ("parts", "cell", lambda: ("+", sub("cell"), clue("way"))),
            ("parts", CELLS, lambda: call("ray", sub("cell"), clue("way"))),
            ("parts", "bool", lambda: call("runs_in_ring", row("bool"), clue("lengths"))),
        ]
        if cut:
            forms += uses_of("partition", block) * 3
            forms += [("regions", "int", lambda: call("len", call("regions", cut)))]
            forms += [("regions", CELLS, lambda: one_of(call("regions", cut)))]
        if self.teams:
            forms += [("partition", INTS, lambda: ("index", self.teams, sub("int")))] * 8
        if self.loop:
            forms += [("inside", "bool", inside)] * 8
            forms += [("sides", "bool", fenced)] * 4 * (self.loop != self.path)
        return forms

    def bool_forms(self, sub):
        pick, orders = self.pick, ["<", "<=", ">", ">="]
        kind = pick(["int", "int", "cell", "word"])
        ints, cells, kinds, bools = (("list", k) for k in ("int", "cell", kind, "bool"))

        def table():
            row = [kind, "int"]
            values = {"int": [0, 1, 2, DECIMALS[0]], "cell": self.cells, "word": WORDS}
            rows = [[pick(values[k]) for k in row] for _ in range(self.between(0, 5))]
            return call("allowed", ("list", *map(sub, row)), constant(rows))

        def linked():
            a, b = name("k_0"), name("k_1")
            edges = call("edges", name("roads"))
            test = ("compare", ("+", a, b), pick(["!=", "<"]), self.leaf("int", {}))
            links = ("for", ("list", a, b), [(["k_0", "k_1"], edges, test)])
            return call("connected", sub(ints), pick([edges, links]))

        def attacks():
            through = [sub(cells)] * self.chance(0.5)
            return call("attacks", name(pick(PIECES)), sub("cell"), *through)

        def tasks(size):
            many = range(pick([1, 2, 2, 3]))
            return "list", *(("list", *(sub("int") for _ in range(size))) for _ in many)

        forms = [lambda: ("compare", sub("int"), pick([*orders, "==", "=", "!="]), sub("int"))] * 6
        forms += [lambda: (pick(["and", "or", "implies", "iff"]), sub("bool"), sub("bool"))] * 3
        forms += [lambda: ("not", sub("bool"))] * 2
        forms += [lambda: ("compare", sub(kind), pick(["in", "not in"]), sub(kinds))] * 2
        forms += [lambda: call(pick(["all", "any"]), sub(bools))] * 2
        forms += [
            lambda: (
                "compare",
                sub("int"),
                pick(orders),
                sub("int"),
                pick(["<", "!="]),
                sub("int"),
            ),
            lambda: ("compare", sub(kind), pick(["==", "!="]), sub(kind)),
            lambda: ("compare", sub(kind), pick(["==", "!="]), constant(None)),
            lambda: ("compare", sub(kinds), pick(["==", "!="]), sub(kinds)),
            lambda: ("compare", sub(ints), pick(orders), sub(ints)),
            lambda: ("compare", sub("cell"), pick(orders), sub("cell")),
            lambda: ("compare", sub("word"), pick(orders), sub("word")),
            lambda: ("compare", sub("cell"), pick(["in", "not in"]), attacks()),
            lambda: call("all_different", sub(kinds)),
            lambda: call("all_different", ("list", sub(kinds), sub(kinds))),
            lambda: call(
                "all_different", ("list", *(("list", sub("int"), sub("int")) for _ in "abc"))
            ),
            lambda: call("increasing", sub(ints)),
            lambda: call("runs", sub(bools), constant(pick([[], [1], [2], [1, 1]]))),
            lambda: call("connected", sub(cells)),
            lambda: call("no_overlap", tasks(2)),
            lambda: call("cumulative", tasks(3), sub("int")),
            table,
            linked,
        ]
        if self.path:
            forms += [lambda: ("compare", sub("cell"), pick(["in", "not in"]), self.path)] * 5
            forms += [lambda: call("uses", self.path, sub("cell"), sub("cell"))] * 5
        return forms

    def word_forms(self, sub):
        return [lambda: sub("word")]

    def cell_forms(self, sub):
        forms = [
            lambda: call("cell", sub("int"), sub("int")),
            lambda: (self.pick("+-"), sub("cell"), name(self.pick(list(WAYS)[:4]))),
            lambda: sub("cell"),
        ]
        if self.path and self.has_start:
            forms += [lambda: call(self.pick(["first", "last"]), self.path)] * 2
            forms += [lambda: call("after", self.path, sub("cell"))] * 2
        return forms

    def list_forms(self, sub, kind, depth, local):
        def comprehension():
            loops, inner = self.loops(depth - 1, local)
            return ("for", self.make(kind[1], depth - 1, inner), loops)

        forms = [comprehension] * 5 + [
            lambda: ("list", *(sub(kind[1]) for _ in range(self.pick([0, 1, 2, 2, 3])))),
            lambda: (self.pick("+-"), sub(kind), sub(kind)),
            lambda: call(self.pick(["distinct", "reversed"]), sub(kind)),
            lambda: ("index", ("list", sub(kind), sub(kind)), sub("int")),
        ]
        if kind[1] == "int":
            forms += [
                lambda: ("..", self.leaf("int", {}), self.leaf("int", {})),
                lambda: call("split", call("abs", ("*", constant(7), self.whole_leaf()))),
            ]
        if kind[1] == "cell":
            way, through = name(self.pick(list(WAYS))), [kind] * self.chance(0.5)
            forms += [
                lambda: call(self.pick(["neighbours", "around"]), sub("cell")),
                lambda: call("ray", sub("cell"), way, *map(sub, through)),
                lambda: call("find", name("marks"), sub("int")),
                lambda: ("index", self.blocks(), sub("int")),
            ]
        return forms

    def yaml(self, extra=None, disguised=False):
        """`extra` is one more rule. A disguise changes each name and reverses each order."""

        def names(word):
            return "имя_" + word[::-1] if disguised and word[1:2] == "_" else word

        def write(tree):
            return text(tree, 0, names)

        def grid(held, **settings):
            flat, width = [str(mark or ".") for mark in held.values()], self.size[1]
            rows = [flat[at : at + width] for at in range(0, len(flat), width)]
            return {"type": "grid", "default": rows, **settings}

        ways = {way: way[0] for way in WAYS if 0 in WAYS[way]}
        rules = {}
        for i, (loops, guard, tree) in enumerate(self.rules + [([], None, extra)] * bool(extra)):
            rule = {"for": loops and loops_text(loops, ", ", names), "if": guard and write(guard)}
            rule = {key: value for key, value in rule.items() if value}
            rules[f"rule {i}"] = rule | {"require": write(tree)} if rule else write(tree)
        spec = {
            "parameters": {
                "n": self.data["n"],
                "marks": grid(self.grid),
                "arrows": grid(self.arrows, parts={"size": "number", "way": ways}, marks=["x"]),
                "rings": grid(self.rings, parts={"lengths": "numbers"}),
                "cost": self.data["cost"],
                "roads": {"type": "graph", "default": self.data["roads"]},
            },
            "board": "marks",
            "define": {
                names(f) + (f"({', '.join(map(names, args))})" if args else ""): f"({write(body)})"
                for f, (args, body) in self.definitions.items()
            },
            "variables": {names(v): settings for v, settings in self.declarations.items()},
            "constraints": rules,
            self.aim: self.objective and write(self.objective),
        }
        order = -1 if disguised else 1
        lines = []
        for section, content in list(spec.items())[::order]:
            if isinstance(content, dict) and content:
                entries = list(content.items())[::order]
                lines += [f"{section}:", *(f"  {key}: {flow(v)}" for key, v in entries)]
            elif content:
                lines.append(f"{section}: {flow(content)}")
        return "\n".join(lines) + "\n"

    def solutions(self):
        """Those that keep the rules, shaped as `--json` gives them, and the best objective."""
        world, found = World(*self.size, self.data, self.definitions), []
        for values in product(*self.choices.values()):
            world.values.update(zip(self.choices, values, strict=True))
            try:
                if all(
                    (guard and not world.holds(guard, local)) or world.holds(tree, local)
                    for loops, guard, tree in self.rules
                    for local in world.turns(loops, {})
                ):
                    cost = number(world.value(self.objective, {})) if self.objective else None
                    found.append(
                        (cost, dict(zip(self.choices, map(self.shape, values), strict=True)))
                    )
            except Undefined:
                continue
        best = None
        if self.objective and found:
            best = (min if self.aim == "minimize" else max)(cost for cost, _ in found)
        shown = (self.shown(solution) for cost, solution in found if cost == best)
        return list({repr(one): one for one in shown}.values()), best

    def shown(self, solution):
        return {name: value for name, value in solution.items() if name not in self.helpers}

    def shape(self, value):
        if isinstance(value, Cut):
            return self.shape([region for cell, region in value.items() if cell == region[0]])
        if isinstance(value, Route):
            return self.shape(value.places)
        if isinstance(value, Square | list):
            return list(map(self.shape, value))
        if not isinstance(value, Table):
            return float(value) if isinstance(value, Fraction) else value
        if "red" in value:
            return {key: self.shape(v) for key, v in value.items()}
        flat, width = list(map(self.shape, value.values())), self.size[1]
        return flat if 1 in value else [flat[at : at + width] for at in range(0, len(flat), width)]


def flow(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(v)}" for key, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, default=float)
