"""The arguments and options that commands share. Most are for the `Console`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from ..model.errors import InputError
from ..model.heuristics import CHOICES
from ..model.options import flag
from ..model.plugins import installed
from ..spec.catalogue import catalogue

_F = TypeVar("_F", bound=Callable[..., Any])


class _Within(click.ParamType):  # type: ignore[type-arg]  # generic only in newer clicks
    """A number in a range that `--help` does not show. Unlike a bare range, it refuses `nan`."""

    def __init__(self, numbers: click.IntRange | click.FloatRange) -> None:
        self.name, self._numbers = numbers.name, numbers

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = self._numbers.convert(value, param, ctx)
        if number != number:
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def combined(*decorators: Callable[[Any], Any]) -> Callable[[_F], _F]:
    def decorate(function: _F) -> _F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def offering(names: Callable[[], Iterable[str]]) -> Callable[[Any, Any, str], list[str]]:
    return lambda _, __, typed: [name for name in names() if name.startswith(typed)]


def _complete_spec(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in catalogue() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _parameters(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    parameters = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"-p takes a name and a value, not `{pair}`", mend="write `-p n=8`")
        parameters[name.strip()] = value
    return parameters


def _solvers() -> list[str]:
    from ..solving.registry import solver_names

    return solver_names()


def outputs_option(about: str) -> Callable[[_F], _F]:
    return click.option(
        "-o",
        "--output",
        "outputs",
        multiple=True,
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help=f"{about} Repeatable.",
    )


def number_option(
    name: str, numbers: click.IntRange | click.FloatRange, metavar: str, about: str, **more: Any
) -> Callable[[_F], _F]:
    return click.option(name, type=_Within(numbers), metavar=metavar, help=about, **more)


def choice_option(name: str, about: str, multiple: bool = False) -> Callable[[_F], _F]:
    """A strategy option whose values are all built in."""
    choices = click.Choice(tuple(CHOICES[name]))
    return click.option(flag(name), type=choices, multiple=multiple, help=about)


def _order_option(name: str, about: str, multiple: bool) -> Callable[[_F], _F]:
    known = offering(lambda: [*CHOICES[name], *installed(name)])
    return click.option(
        flag(name), multiple=multiple, metavar="NAME", shell_complete=known, help=about
    )


def time_limit_option(
    about: str = "Stop after this long in all, and keep what was found.",
) -> Callable[[_F], _F]:
    return number_option("--time-limit", click.FloatRange(min=0), "SECONDS", about)


def strategy_options(racing: bool = False) -> Callable[[_F], _F]:
    """All but `--propagation`. In a race, orders, looking back and branching can be repeated."""
    return combined(
        _order_option(
            "var_order",
            "Which variable to try next: input, dom, ... (see `clew list`), or FILE.py:NAME.",
            racing,
        ),
        _order_option(
            "value_order", "Which value to try first: input, middle, ..., or FILE.py:NAME.", racing
        ),
        choice_option("look_back", "What to do at a dead end.", racing),
        choice_option(
            "branching",
            "After a value fails, choose a variable afresh, or try its next value.",
            racing,
        ),
        choice_option("ties", "Which of an order's equal choices to take."),
        click.option(
            "--restarts",
            metavar="POLICY",
            shell_complete=offering(lambda: ("none", "luby", "geometric")),
            help="none, luby[:N] or geometric[:N[:F]]. Nogoods keep counts exact.",
        ),
        number_option(
            "--last-conflict",
            click.IntRange(0, 10**9),
            "K",
            "Go back first to up to K variables of the last conflict.",
        ),
        click.option(
            "--conflict-ordering/--no-conflict-ordering",
            default=None,
            help="Prefer the variables that failed most recently.",
        ),
        number_option(
            "--node-limit",
            click.IntRange(0, 2**60),
            "N",
            "Stop an instance after N nodes, and keep what was found.",
        ),
    )


puzzle_arguments = combined(
    click.argument("spec", shell_complete=_complete_spec),
    click.argument("data", required=False, type=click.Path(allow_dash=True, readable=False)),
    click.option(
        "-p",
        "--parameter",
        "parameters",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_parameters,
        help="Set one of the spec's parameters. Repeatable.",
    ),
)
solver_option = click.option(
    "--solver",
    metavar="NAME",
    shell_complete=offering(_solvers),
    help="auto (the default), backtrack, cpsat or python-constraint.",
)
seed_option = number_option("--seed", click.IntRange(0, 2**31 - 1), "N", "For random choices.")
workers_option = number_option("--workers", click.IntRange(1, 1024), "N", "How many cores to use.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler."
)
search_options = combined(
    solver_option,
    choice_option(
        "propagation",
        "Naive backtracking, forward checking, or propagation to a fixpoint (the default).",
    ),
    strategy_options(),
    seed_option,
    time_limit_option(),
    workers_option,
    scheduler_option,
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
link_option = click.option("--link", is_flag=True, help="Print the puzz.link address instead.")
question_options = combined(
    search_options,
    json_option,
    outputs_option("Also write a file: .svg, .png, .html, .csv, .json or .txt."),
)
answer_option = click.option(
    "--answer",
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="A whole or partial answer: a grid, a YAML map, or what `solve` wrote.",
)
symmetry_option = click.option(
    "--up-to-symmetry", is_flag=True, help="Take solutions that are turns or flips as one."
)
limit_option = number_option("--limit", click.IntRange(1, 2**60), "K", "Stop at K solutions.")
