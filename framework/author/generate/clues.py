"""Where a spec's clues stand in its data, and which ones a solution would give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

from ...formats.grids.legend import Marks
from ...formats.grids.parts import with_parts
from ...formats.types import Notation, number_or_word
from ...model.errors import InputError
from ...model.expressions import Var
from ...model.model import Array, Assignment, Given, Model, Origin
from ...model.solver import Clock
from ...model.values import Board, Cell, Cells, Grid, Record, Value, is_number, spell
from ...spec.compile.evaluator import Evaluator
from ...spec.compile.instance import Instance
from ...spec.reading.spec import Spec, Statement
from ...spec.symbolic.choices import frozen, members
from ...spec.symbolic.kinds import describe, is_list
from ...spec.syntax.tree import Call, Comprehension, Constant, Name


class Site(NamedTuple):
    """A place for one clue: a cell of a grid parameter, or a key of a map parameter."""

    parameter: str
    key: Value


Clues: TypeAlias = dict[Site, Value]
_CLUE = Origin("a clue")


class Sheet:
    """The sites of an instance: those of each `given` that names a parameter, and those that the
    spec's `generate` section loops over. Whatever else its data holds, such as walls, stays.

    The clues of the parameters in `standing` are never taken away. They have sites only if the
    instance is still without them, and so may lack some rules of the `whole` spec.
    """

    def __init__(self, instance: Instance, whole: Spec | None = None) -> None:
        self.instance, self._spec = instance, whole or instance.spec
        self.givens: dict[Site, Var] = dict(_given_sites(instance))
        self.blanks: dict[Site, Value] = dict.fromkeys(self.givens)  # what stands for no clue
        spec = self._spec
        clues = [statement for statement in spec.generate if _tells(statement)]
        self.standing = [s.sentence for s in clues if is_read_whole(spec, s) or "mark" in s.parts]
        clues = [s for s in clues if whole or s.sentence not in self.standing]
        # A list has a clue for each turn of its loop, and they make one site.
        self._lists = [s for s in clues if spec.parameters[s.sentence].type.kind == "list"]
        self._derived = [statement for statement in clues if statement not in self._lists]
        self._spoken_for: set[Site] = set()  # an entry says what goes there, even if it is nothing
        for statement in self._derived:
            loops = tuple(loop._replace(filters=()) for loop in statement.loops)
            everywhere = statement._replace(loops=loops)
            part = "mark" if "mark" in statement.parts else "blank"
            found = self._entries(instance.evaluator, everywhere, part)
            self.blanks.update({site: blank for site, (blank,) in found.items()})
            self._spoken_for.update(() if statement.sentence in self.standing else found)

    @cached_property
    def parameters(self) -> list[str]:
        lists = (statement.sentence for statement in self._lists)
        return list(dict.fromkeys([*(site.parameter for site in self.blanks), *lists]))

    @property
    def derives(self) -> bool:
        """Whether any clue is more than a variable's value."""
        return bool(self._derived or self._lists)

    @property
    def derived(self) -> set[str]:
        """The parameters that have a site that is no given's."""
        sites = self.blanks.keys() - self.givens.keys()
        return {site.parameter for site in sites} | {s.sentence for s in self._lists}

    @property
    def has_choices(self) -> bool:
        return any("choices" in statement.parts for statement in self._derived)

    @property
    def by_region(self) -> list[str]:
        """The parameters that have a clue for each region."""
        return [statement.sentence for statement in self._derived if regions_of(statement)]

    @cached_property
    def compiles(self) -> bool:
        """Whether other clues may mean other rules."""
        return bool(self.derives or self._spec.model_references.intersection(self.parameters))

    def clueless_model(self) -> Model:
        """What a solution must meet to be hidden, if the instance has no clues."""
        rules = (s for s in self._spec.generate if "require" in s.parts)
        more = [rule for statement in rules for rule in self.instance.rules_of(statement)]
        return self.instance.model.with_rules(*more) if more else self.instance.model

    def keeping(self, clues: Clues, clock: Clock) -> Sheet:
        """The sheet of the clues that can go, whose instance has the others."""
        if not self.standing:
            return self
        sites = (site for site in clues if site.parameter in self.standing)
        standing = {site: clues[site] for site in sites if site not in self.givens}
        return Sheet(self.having(standing, clock))

    def written(self) -> Clues:
        """The clues that the instance has."""
        found = {}
        for site, blank in self.blanks.items():
            data = self.instance.values[site.parameter]
            value = data.at(site.key) if type(data) is Grid else (data or {}).get(site.key)
            if value is not None and value != blank:
                found[site] = value
        return found

    def given_by(self, solution: Assignment) -> Clues:
        clues = {site: v.label(solution.values[v.index]) for site, v in self.givens.items()}
        return {s: v for s, v in clues.items() if v is not None and s not in self._spoken_for}

    def told_by(self, solution: Assignment) -> Clues:
        """A clue for every site that can have one."""
        told = {site: true[0] for site, true in self.true_of(solution).items()}
        return self.given_by(solution) | told

    def true_of(self, solution: Assignment, luck: int = 0) -> dict[Site, list[Value]]:
        """For each site that is no given's, the clues that are true of a solution, if any are."""
        told: dict[Site, list[Value]] = {}
        evaluator = self.instance.knowing(solution) if self.derives else self.instance.evaluator
        for statement in self._derived:
            part = "clue" if "clue" in statement.parts else "choices"
            told |= self._entries(evaluator, statement, part, luck)
        for statement in self._lists:
            clue = statement.parts["clue"]
            tree = Comprehension(clue.spot, clue, statement.loops)
            listed = evaluator.compile(tree, self._spec.lent_names(statement))({0: luck})
            told[Site(statement.sentence, None)] = [frozen(listed)]
        true = ((site, [one for one in some if one is not None]) for site, some in told.items())
        return {site: some for site, some in true if some}

    def data(self, clues: Mapping[Site, Value]) -> dict[str, Value]:
        """The values of the parameters that hold exactly these clues."""
        entries: dict[str, dict[Value, Value]] = {}
        for site, blank in self.blanks.items():
            entries.setdefault(site.parameter, {})[site.key] = clues.get(site, blank)
        sites = (Site(statement.sentence, None) for statement in self._lists)
        lists = {site.parameter: clues[site] for site in sites if site in clues}
        return {name: self._filled(name, marks) for name, marks in entries.items()} | lists

    def having(self, clues: Mapping[Site, Value], clock: Clock) -> Instance:
        arguments = {**self.instance.arguments, **self.data(clues)}
        if self.instance.spec is self._spec:
            return self.instance.with_arguments(arguments, clock)
        return Instance(self._spec, arguments, clock)

    def emptied(self, clock: Clock) -> Sheet:
        """Without the clues that its instance came with."""
        if not self.written():
            return self
        arguments = {**self.instance.arguments, **self.data({})}
        return Sheet(self.instance.with_arguments(arguments, clock), self._spec)

    def model(self, clues: Mapping[Site, Value], clock: Clock) -> Model:
        """As `having`, but where every clue is a given nothing is compiled again."""
        if self.compiles:
            return self.having(clues, clock).model
        model, givens = self.instance.model, []
        for site, value in clues.items():
            x = self.givens[site]
            givens.append(Given(x, x.labels.index(value) if x.labels else value, _CLUE))
        on_sheet = set(self.givens.values())
        others = [given for given in model.givens if given.variable not in on_sheet]
        return model._replace(givens=(*others, *givens))

    def _filled(self, name: str, marks: dict[Value, Value]) -> Value:
        old = self.instance.values[name]
        if self.instance.spec.parameters[name].type.kind == "map":
            return {
                key: value for key, value in {**(old or {}), **marks}.items() if value is not None
            }
        board = old.board if old else self.instance.model.board or _extent(marks)
        values = list(old.values) if old else [None] * (board.rows * board.columns)
        for cell, value in marks.items():
            values[board.position(cell)] = int(value) if type(value) is bool else value
        return Grid(board, tuple(values))

    def _entries(
        self, evaluator: Evaluator, statement: Statement, part: str, luck: int = 0
    ) -> dict[Site, list[Value]]:
        name, found, values = statement.sentence, {}, self.instance.values
        parameter, regions = self._spec.parameters[name], regions_of(statement)
        is_grid, inner = parameter.type.kind == "grid", parameter.type.member
        if is_grid and regions in self._spec.variables:
            message = f"clues cannot loop over `regions({regions})`, which only a solution has"
            raise InputError(message, statement.place, places_first(name))
        board = values[name].board if type(values[name]) is Grid else self.instance.model.board
        # A region's clue is written on the board, unless its map is declared to hold lists.
        is_written = is_grid or (regions and not (inner and inner.kind in ("list", "cells")))
        turns, names = evaluator.loops(statement.loops)
        tree, lent = statement.parts.get(part), self._spec.lent_names(statement)
        code = evaluator.word(tree, names + lent) if tree else None
        frame: dict[int, Value] = {}
        for _ in turns(frame, True):
            key = frozen(frame[0])
            if regions in values:  # a grid's, and not a variable's
                key = key[0] if is_grid else values[regions].at(key[0])
            if is_grid and not (board and key in Cells(board)):
                message = f"a clue of the grid `{name}` needs one of its cells, not {describe(key)}"
                raise InputError(message, statement.place, "loop over `cells`, or some of them")
            value = code(frame | {len(names): luck}) if code else None
            try:
                if part == "choices" and not is_list(value):
                    raise InputError(f"`choices` is a list of clues, not {describe(value)}")
                some = map(frozen, members(value) if part == "choices" else [value])
                marks = (as_mark(one, parameter.notation) if is_written else one for one in some)
                found[Site(name, key)] = list(marks)
            except InputError as error:
                raise error.at(statement.parts[part].spot.place) from None
        return found


def places_first(name: str) -> str:
    """The mend for a grid whose clues the rules count."""
    return (
        "choose the clues' places first, and let a solution fill them in:\n  generate:\n"
        f'    {name}:\n      aside: 6\n      mark: "?"\n      for: c in find({name})\n'
        "      clue: ..."
    )


def is_read_whole(spec: Spec, statement: Statement) -> bool:
    """Whether rules count on all of its clues being there: a list, a map by region, or a grid
    with no mark to stand in for them."""
    kind = spec.parameters[statement.sentence].type.kind if _tells(statement) else None
    if kind == "grid":
        return isinstance(mark := statement.parts.get("mark"), Constant) and mark.value is None
    return kind == "list" or (kind == "map" and bool(regions_of(statement)))


def _tells(statement: Statement) -> bool:
    return "clue" in statement.parts or "choices" in statement.parts


def regions_of(statement: Statement) -> str | None:
    """The grid over whose regions it loops."""
    source = statement.loops[0].source if statement.loops else None
    if isinstance(source, Call) and source.name == "regions":
        return next((grid.name for grid in source.operands if isinstance(grid, Name)), None)
    return None


def as_mark(value: Value, notation: Notation) -> Value:
    """A list gives a clue's parts; in a grid that has none, it is written as one word."""
    if value is None or type(value) is Record:
        return value
    if notation.parts and type(value) is str:
        return Marks(notation)[value]
    if notation.parts:
        listed = len(notation.parts) > 1 and type(value) is tuple
        return with_parts(value if listed else [value], notation.parts)
    pieces = value if type(value) is tuple else (value,)
    if not pieces or not all(is_number(piece) or isinstance(piece, str) for piece in pieces):
        raise InputError(f"a cell of a grid holds a number or a word, not {describe(value)}")
    return number_or_word("".join(map(spell, pieces))) if type(value) is tuple else value


def clue_text(site: Site, value: Value) -> str:
    if type(site.key) is Cell:
        return f"the {spell(value)} in {site.key!r}"
    return f"{site.parameter}[{spell(site.key)}] is {spell(value)}"


def _given_sites(instance: Instance) -> Iterator[tuple[Site, Var]]:
    for name, statement in instance.spec.variables.items():
        source, array = statement.parts.get("given"), instance.model.declared[name]
        if not (isinstance(source, Name) and isinstance(array, Array)):
            continue
        parameter = instance.spec.parameters.get(source.name)
        kind = parameter.type.kind if parameter else None
        for variable in array.leaves():
            key = variable.key
            if not isinstance(variable, Var):
                continue
            if len(key) == 1 and (kind == "map" or (kind == "grid" and type(key[0]) is Cell)):
                yield Site(source.name, key[0]), variable
            elif kind == "grid" and [type(part) for part in key] == [int, int] and min(key) > 0:
                yield Site(source.name, Cell(*key)), variable


def _extent(cells: Iterable[Cell]) -> Board:
    return Board(*map(max, zip(*((cell.row, cell.column) for cell in cells), strict=True)))
