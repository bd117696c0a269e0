"""Runs one of noqx's solver modules under noqx's own settings, and prints its models as JSON.

python noqx_solvers.py CHECKOUT CACHE MODULE SOLUTIONS [BOARD.json]
"""

import json
import sys
from collections import defaultdict

import clingo.control  # noqa: F401  (before the bytecode cache moves)

checkout, cache, module, solutions, *files = sys.argv[1:]
# noqx starts from bytecode, as an installed program does, and its checkout is not written to.
sys.pycache_prefix, sys.dont_write_bytecode = cache, False
sys.path.insert(0, checkout)


def main():
    from noqx.clingo import ClingoSolver, Config
    from noqx.manager import generate_program, load_solver, modules
    from noqx.puzzle import Point, Puzzle

    load_solver("solver", module)
    if not files:
        return
    with open(files[0]) as text:
        board = json.load(text)
    defaults = {name: about["default"] for name, about in modules[module].parameters.items()}
    puzzle = Puzzle(module, "", defaults | board.pop("parameters"))
    puzzle.row, puzzle.col = board.pop("size")
    puzzle.problem = defaultdict(list)  # the editor's drawing: no cages, arrows or thermometers
    for layer, items in board.items():
        getattr(puzzle, layer).update({Point(*point): value for point, value in items})
    Config.max_solutions_to_find, Config.time_limit = int(solutions), None
    solver = ClingoSolver()
    solver.solve(generate_program(puzzle))
    print(json.dumps(solver.solution()))


main()
