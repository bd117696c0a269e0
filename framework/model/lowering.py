"""Lowering: from nested expressions to the flat constraints that solvers take."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from . import limits
from .build import all_of, negate
from .domain import BOOLEAN, FALSE, TRUE, Domain
from .errors import LimitError
from .expressions import (
    And,
    AtMostZero,
    Condition,
    Expr,
    IsZero,
    Linear,
    Linked,
    Member,
    Not,
    Or,
    Term,
    Var,
)
from .flat import (
    OBJECTIVE,
    PIECES,
    SLITS,
    Clause,
    Constraint,
    Count,
    Definition,
    Flat,
    Function,
    LinkedPath,
    Literal,
    Native,
    Operand,
    Sum,
)
from .globals.pieces import definition, without_slits
from .globals.rule import Global
from .memo import Memo
from .model import Model, Partition
from .paths import PathTerm
from .regions import RegionTerm

_COMPOUND = (And, Or, IsZero, AtMostZero, Global)


def lower(
    model: Model,
    native: Container[type[Global]],
    check_time: Callable[[], None] = lambda: None,
    *,
    share: bool = True,
    linked: Iterable[Linked] = (),
) -> Flat:
    """Flatten a model, decomposing each global rule that is not `native` or is not at top level.

    Without `share`, no helper serves two rules, so a rule cannot learn from another through one.
    Each term in `linked` gets its variable even if no rule needs it.
    """
    lowering = _Lowering(model, native, check_time)
    for lowering.cause, rule in enumerate(model.rules):
        check_time()
        try:
            lowering.require(rule.condition)
        except LimitError as error:
            raise error.at(rule.origin.place, rule.origin.sentence) from None
        if not share:
            lowering.forget()
    lowering.cause = OBJECTIVE
    for term in linked:
        lowering.link(term)
    try:
        objective = lowering.variable(model.objective.term) if model.objective else None
    except LimitError as error:
        raise error.at(model.objective and model.objective.origin.place) from None
    definitions = list(lowering.define(model.partitions, share))
    lowering.forget()  # its caches refer to it, so only a collection would free them
    return lowering.flat._replace(objective=objective, definitions=definitions)


class _Lowering:
    def __init__(
        self, model: Model, native: Container[type[Global]], check_time: Callable[[], None]
    ) -> None:
        domains = [variable.values or FALSE for variable in model.variables]
        routes = [LinkedPath(path, []) for path in model.paths]
        self.flat = Flat(domains, len(domains), [], [], routes, None)
        self.native, self.check_time = native, check_time
        self.cause = -1
        self.growth = 0
        # Keyed by an expression, or by a flat definition so that equal expressions share too.
        self.literals: dict[object, Literal] = Memo(self.new_literal)
        self.literal = self.literals.__getitem__  # one that holds exactly when a condition does
        self.negation = Memo(self.flat.negation).__getitem__
        self.variables: dict[object, int] = {}
        self.links: dict[object, int] = {}
        self.families: dict[object, list[tuple[RegionTerm, int]]] = {}  # not yet defined
        self.required: set[tuple[Expr, bool, Literal | None]] = set()
        if not all(variable.values for variable in model.variables):
            self.clause(())

    def forget(self) -> None:
        self.literals.clear()
        self.variables.clear()
        self.required.clear()

    def define(self, partitions: Sequence[Partition], share: bool) -> Iterator[Definition]:
        """One family's weights or nodes may be terms of another, which is then defined in turn."""
        waiting = [partition.pieces for partition in partitions]
        while waiting or self.families:
            start, links = len(self.flat.constraints), []
            self.cause = SLITS if waiting else PIECES
            if waiting:
                name, claim = waiting[-1].name, without_slits(waiting.pop())
            else:
                links = self.families.pop(next(iter(self.families)))
                name = links[0][0].pieces.name
                claim = definition({term: Var(x, term.domain, "") for term, x in links})
            self.require(claim)
            if not share:
                self.forget()
            yield Definition(name, links, range(start, len(self.flat.constraints)))

    def post(self, constraint: Constraint) -> None:
        self.flat.constraints.append(constraint)
        self.flat.causes.append(self.cause)
        if not len(self.flat.causes) % 1024:
            self.check_time()

    def helper(self, domain: Domain) -> int:
        self.flat.domains.append(domain)
        return len(self.flat.domains) - 1

    def clause(self, literals: Iterable[Literal], when: Literal | None = None) -> None:
        merged: dict[int, Literal] = {}
        domains = self.flat.domains
        for literal in [self.negation(when), *literals] if when else literals:
            x, values = literal
            if x in merged:
                literal = Literal(x, values := values | merged[x].values)
            if values.size == domains[x].size:
                return
            if values.size:
                merged[x] = literal
        self.post(Clause(tuple(merged.values())))

    def implication(self, premise: Literal, conclusion: Literal) -> None:
        """Most clauses are these, and need no merging."""
        fails, (y, values) = self.negation(premise), conclusion
        if fails.var != y and premise.values.size and fails.values.size and values.size:
            if values is not self.flat.domains[y]:
                self.post(Clause((fails, conclusion)))
        else:
            self.clause([conclusion], premise)

    def require(self, term: Term, holds: bool = True, when: Literal | None = None) -> None:
        """Post that, if `when` holds, the condition's truth is `holds`."""
        if not isinstance(term, Expr):
            if bool(term) != holds:
                self.clause((), when)
            return
        if type(term) is Not:
            term, holds = term.args[0], not holds
        if (key := (term, holds, when)) in self.required:
            return
        self.required.add(key)
        kind = type(term)
        if kind is And or kind is Or:
            if term in self.literals:  # perhaps a long chain
                self.clause([self.signed(term, holds)], when)
            elif holds == (kind is And):
                for arg in term.args:
                    self.require(arg, holds, when)
            else:
                self.require_any(term.args if holds else [*map(negate, term.args)], when)
        elif type(term) is IsZero or type(term) is AtMostZero:
            self.compare(term, holds, when)
        elif not isinstance(term, Global):
            self.clause([self.signed(term, holds)], when)
        elif holds and not when and kind in self.native:
            operands, literals = map(self.operand, term.numbers), map(self.literal, term.conditions)
            self.post(Native(term, tuple(operands), tuple(literals)))
        else:
            self.require(self.decomposed(term), holds, when)

    def require_any(self, options: Sequence[Term], when: Literal | None) -> None:
        """One compound option needs no helper: it is required when all the others fail."""
        compound = () if when else [one for one in options if not self.is_literal(one)]
        if not compound:
            self.clause(map(self.literal, options), when)
            return
        last = compound[-1]
        others_fail = all_of(negate(option) for option in options if option is not last)
        guarded = last.only_if(others_fail) if isinstance(last, Global) else None
        if guarded is not None:
            self.require(guarded)
        else:
            self.require(last, True, self.literal(others_fail))

    def is_literal(self, term: Term) -> bool:
        """Whether the condition has a literal already, or would get one anyway."""
        if type(term) is Not:
            term = term.args[0]
        return term in self.literals or not isinstance(term, _COMPOUND)

    def decomposed(self, rule: Global) -> Term:
        self.growth += rule.growth()
        if self.growth > limits.DECOMPOSITION:
            raise LimitError(
                f"spelling this rule out passes the limit of {limits.DECOMPOSITION:,} terms",
                mend="a global rule is far cheaper on its own than under `not` or `or`",
            )
        claim, helpers = rule.decompose()
        for helper in helpers:
            if isinstance(helper, Condition):
                self.literal(helper)
            else:
                self.variable(helper)
        return claim

    def compare(self, term: IsZero | AtMostZero, holds: bool, when: Literal | None) -> None:
        (gap,) = term.args
        equality = isinstance(term, IsZero)
        counted = all(abs(c) == 1 for c in gap.coefficients) and all(
            arg.low >= 0 and arg.high <= 1 for arg in gap.args
        )
        if counted and (holds or not equality or len(gap.args) == 2):
            pairs = zip(gap.args, gap.coefficients, strict=True)
            literals = [self.signed(arg, coefficient > 0) for arg, coefficient in pairs]
            target = gap.coefficients.count(-1) - gap.constant
            if equality and holds:
                self.count(literals, target, target, when)
            elif equality and target == 1:  # of two literals, both or neither
                a, b = literals
                self.count([a, self.negation(b)], 1, 1, when)
            elif equality:
                self.count(literals, 1 - target // 2, 2 - target // 2, when)
            elif holds:
                self.count(literals, 0, target, when)
            else:
                self.count(literals, target + 1, len(literals), when)
            return
        weights, constant = self.weights(gap)
        sign = 1 if holds or equality else -1
        relation = "<=" if not equality else "==" if holds else "!="
        self.sum(weights, relation, -constant if sign > 0 else constant - 1, when, sign)

    def count(self, literals: Sequence[Literal], low: int, high: int, when: Literal | None) -> None:
        size = len(literals)
        low, high = max(low, 0), min(high, size)
        if low > high:
            self.clause((), when)
        elif low > 1 or high < size - 1:
            self.post(Count(tuple(literals), low, high, when))
        else:
            if low == 1:
                self.clause(literals, when)
            if high == size - 1:
                self.clause(map(self.negation, literals), when)

    def sum(
        self,
        weights: dict[int, int],
        relation: str,
        bound: int,
        when: Literal | None = None,
        sign: int = 1,
    ) -> None:
        if weights:
            coefficients = tuple(sign * weight for weight in weights.values())
            self.post(Sum(coefficients, tuple(weights), relation, bound, when))
        elif not {"<=": bound >= 0, "==": bound == 0, "!=": bound != 0}[relation]:
            self.clause((), when)

    def weights(self, linear: Linear) -> tuple[dict[int, int], int]:
        weights: dict[int, int] = {}
        constant = linear.constant
        for coefficient, arg in zip(linear.coefficients, linear.args, strict=True):
            if isinstance(arg, Not):
                constant, coefficient, arg = constant + coefficient, -coefficient, arg.args[0]
            var = self.variable(arg)
            weights[var] = weights.get(var, 0) + coefficient
        return {var: weight for var, weight in weights.items() if weight}, constant

    def signed(self, term: Term, holds: bool) -> Literal:
        literal = self.literal(term)
        return literal if holds else self.negation(literal)

    def new_literal(self, term: Term) -> Literal:
        if isinstance(term, Not):
            return self.signed(term.args[0], False)
        if isinstance(term, Global):
            return self.literal(self.decomposed(term))
        if type(term) is Or:
            return self.disjunction([*map(self.literal, term.args)])
        if type(term) is And:
            return self.negation(
                self.disjunction([*map(self.negation, map(self.literal, term.args))])
            )
        if type(term) is IsZero or type(term) is AtMostZero:
            (gap,) = term.args
            key = (type(term), gap.coefficients, gap.args, gap.constant)
            if key not in self.literals:
                var = self.helper(BOOLEAN)
                self.literals[key] = Literal(var, TRUE)
                self.compare(term, True, Literal(var, TRUE))
                self.compare(term, False, Literal(var, FALSE))
            return self.literals[key]
        operand, values = (term.args[0], term.values) if isinstance(term, Member) else (term, TRUE)
        var = self.variable(operand)
        return Literal(var, values & self.flat.domains[var])

    def disjunction(self, literals: list[Literal]) -> Literal:
        if len({literal.var for literal in literals}) == 1:
            spans = (span for literal in literals for span in literal.values.intervals)
            return Literal(literals[0].var, Domain.covering(spans))
        key = frozenset(literals)
        if key not in self.literals:
            result = self.literals[key] = Literal(self.helper(BOOLEAN), TRUE)
            self.clause(literals, result)
            for literal in literals:
                self.implication(literal, result)
        return self.literals[key]

    def operand(self, term: Term) -> Operand:
        if isinstance(term, Linear) and term.coefficients == (1,):
            return Operand(self.variable(term.args[0]), term.constant)
        return Operand(self.variable(term), 0)

    def variable(self, term: Term) -> int:
        """A variable that always equals the term."""
        if type(term) is Var:
            return term.index
        var = self.variables.get(term)
        if var is None:
            var = self.variables[term] = self.new_variable(term)
        return var

    def new_variable(self, term: Term) -> int:
        if not isinstance(term, Expr):
            return self.helper(Domain.span(term, term))
        if isinstance(term, Condition):
            return self.indicator(self.literal(term))
        if isinstance(term, Linked):
            return self.link(term)
        if isinstance(term, Linear):
            weights, constant = self.weights(term)
            key: object = (frozenset(weights.items()), constant)
            if key not in self.variables:
                var = self.variables[key] = self.helper(term.domain)
                self.sum({**weights, var: -1}, "==", -constant)
            return self.variables[key]
        args = tuple(map(self.variable, term.args))
        key = (type(term), args)
        if key not in self.variables:
            var = self.variables[key] = self.helper(term.domain)
            self.post(Function(type(term), args, var))
        return self.variables[key]

    def indicator(self, literal: Literal) -> int:
        if literal.values == TRUE and self.flat.domains[literal.var] == BOOLEAN:
            return literal.var
        if literal not in self.variables:
            var = self.variables[literal] = self.helper(BOOLEAN)
            self.implication(Literal(var, TRUE), literal)
            self.implication(literal, Literal(var, TRUE))
        return self.variables[literal]

    def link(self, term: Linked) -> int:
        key = term.key
        if key not in self.links:
            self.links[key] = self.helper(term.domain)
            if isinstance(term, PathTerm):
                self.flat.paths[term.path.index].links.append((term, self.links[key]))
            else:
                assert isinstance(term, RegionTerm)
                family = self.families.setdefault((type(term), term.family), [])
                family.append((term, self.links[key]))
        return self.links[key]
