"""Whether the work from a puzzle's data to a search that can start grows as its board does."""

import cProfile
import gc
from math import sqrt
from time import process_time

from benchmarks.measuring import print_heading, print_row

from framework import load
from framework.engine.solver import Backtrack
from framework.model.options import Options
from framework.model.solver import Clock
from framework.model.values import Board, Grid
from framework.spec.compile.instance import Instance

from .converting import settings, write

CELLS = 2500  # about, on the smaller board
# Their rules tie the numbers to the board's size, so copies side by side are no such puzzle.
UNTILED = {"sudoku", "jigsaw-sudoku", "killer-sudoku", "kenken", "skyscrapers", "hidato"}
UNTILED |= {"star-battle", "dominosa", "samurai-sudoku", "numberlink"}


def tiled(name, value, times):
    if name in ("down", "across"):
        return value * times
    if type(value) is not Grid:
        return value
    rows, columns = value.board

    def mark(row, column):
        own = value.values[row % rows * columns + column % columns]
        is_room = name == "rooms" and own is not None
        return f"{own}_{row // rows}_{column // columns}" if is_room else own

    board = Board(rows * times, columns * times)
    return Grid(board, tuple(mark(r, c) for r in range(board.rows) for c in range(board.columns)))


def cost(spec, arguments):
    """The function calls, which do not drift, and the CPU seconds, which miss nothing."""

    def prepare():
        model = Instance(spec, arguments).model
        return Backtrack(model, Options(look_back="learn"), Clock()).posted

    times = []
    for _ in range(2):
        gc.collect()
        start = process_time()
        prepare()
        times.append(process_time() - start)
    with cProfile.Profile() as profile:
        prepare()
    return sum(entry.callcount for entry in profile.getstats()), min(times)


def boards(sample, folder):
    """The middle entry tiled, and then with four times the cells; or else it and the largest."""
    smaller = [entry for entry in sample if entry.size < sample[-1].size]
    middle = smaller[min(len(sample) // 2, len(smaller) - 1)]
    times = max(1, round(sqrt(CELLS / middle.size)))
    pairs = [(middle, times), (middle, 2 * times)]
    for entry, k in [(middle, 1), (sample[-1], 1)] if middle.genre in UNTILED else pairs:
        instance = load(entry.genre, write(entry, folder), **settings(entry)).instance
        arguments = {name: tiled(name, value, k) for name, value in instance.arguments.items()}
        yield entry.size * k * k, *cost(instance.spec, arguments)


def grow_all(chosen, folder):
    """`chosen` has each genre's sample, from small to large. A ratio of 1 is in proportion."""
    gc.disable()  # a collection falls into one run and not another
    print_heading("genre", "cells", "calls a cell", "ratio", "microseconds a cell", "ratio")
    for genre, sample in chosen.items():
        if sample[0].size == sample[-1].size:
            print_row(genre, "only one size", "", "", "", "")
            continue
        small, large = boards(sample, folder)
        columns = [genre + " (not tiled)" * (genre in UNTILED), f"{small[0]:,}; {large[0]:,}"]
        for figure, unit in ((1, 1), (2, 1e6)):
            before, after = (unit * one[figure] / one[0] for one in (small, large))
            columns += [f"{before:.0f}; {after:.0f}", f"{after / before:.2f}"]
        print_row(*columns)
