"""Which way each variable must go for the objective to gain."""

from __future__ import annotations

from ..expressions import Maximum, Minimum
from ..flat import Flat, Function, Sum


def gains(flat: Flat, sign: int) -> dict[int, bool]:
    """Whether it is better high, if `sign` times the objective is minimised. They are found through
    equations and extremes, so those that act on it in other ways are left out."""
    ties: dict[int, list[Sum | Function]] = {}
    for rule in flat.constraints:
        if type(rule) is Sum and rule.relation == "==" and not rule.when:
            for x in rule.vars:
                ties.setdefault(x, []).append(rule)
        elif type(rule) is Function and rule.kind in (Maximum, Minimum):
            ties.setdefault(rule.result, []).append(rule)
    assert flat.objective is not None
    better_high, queue, used = {flat.objective: sign < 0}, [flat.objective], set[int]()
    for x in queue:
        for rule in ties.get(x, ()):
            if id(rule) in used:
                continue
            used.add(id(rule))
            if isinstance(rule, Function):
                alike = dict.fromkeys(rule.args, True)
            else:
                own = rule.coefficients[rule.vars.index(x)]
                alike = {y: own * w < 0 for y, w in zip(rule.vars, rule.coefficients, strict=True)}
            fresh = {y: same == better_high[x] for y, same in alike.items() if y not in better_high}
            better_high |= fresh
            queue += fresh
    return better_high
