from itertools import product

from support.models import model_of, random_case, variables

from framework.model.arithmetic import absolute, floor_divide, modulo, multiply
from framework.model.build import equal, subtract
from framework.model.model import Assignment
from framework.model.presolve.tables import Tabulated, Tabulator
from framework.model.verify import fault


def test_a_table_holds_exactly_the_solutions_of_its_condition():
    tabulate, checked = Tabulator(), 0
    for seed in range(300):
        for rule in (model := random_case(seed).model).rules:
            if isinstance(table := tabulate(rule.condition), Tabulated):
                checked += 1
                x, y = table.numbers
                alone = model_of(model.variables, table)
                values = [variable.low for variable in model.variables]
                for pair in product(x.values, y.values):
                    values[x.index], values[y.index] = pair
                    listed = pair in table.rows
                    assert listed == (fault(alone, Assignment(values)) is None), seed
    assert checked > 20


def test_only_conditions_of_one_shape_share_a_table():
    def leap(a, b, area):
        gaps = (absolute(subtract(part(a, 3), part(b, 3))) for part in (floor_divide, modulo))
        return tabulate(equal(multiply(*gaps), area)).rows

    tabulate, (x, y, z, w) = Tabulator(), variables(*[range(9)] * 3, range(6))
    assert leap(x, y, 2) is leap(z, x, 2)
    assert [len(rows) for rows in (leap(x, y, 2), leap(x, w, 2), leap(x, y, 4))] == [16, 10, 4]
