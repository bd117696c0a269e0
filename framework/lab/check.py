"""Runs a spec's `expect` cases on the engine and on CP-SAT, and holds them against each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from ..model import build
from ..model.errors import InputError, LimitError, OutOfTime
from ..model.model import Model, Origin, Rule
from ..model.options import Options
from ..model.packages import MissingPackage
from ..model.solver import Clock, Run
from ..model.values import Value
from ..scene.show import scene_of
from ..solving.session import Session
from ..spec.compile.instance import Instance, read_arguments
from ..spec.reading.spec import Expectation
from .runner import Row, run
from .verdict import verdict_of

Grade: TypeAlias = Literal["confirmed", "unconfirmed", "unmet", "disagreement"]
SOLVERS = ("backtrack", "cpsat")
COUNT_LIMIT = 1000
SECONDS = 60  # for each solver on each question, unless a time limit is given


class Finding(NamedTuple):
    """One question, and each solver's answer: None if it is missing, or out of time or range."""

    case: str
    line: int
    question: str
    expected: Value
    answers: dict[str, Value]
    verdict: Grade


class Check(NamedTuple):
    findings: list[Finding]
    doubts: list[InputError]  # rules that never hold or are empty, and why a solver refused
    interrupted: bool = False

    @property
    def verdict(self) -> Grade:
        """The worst of the findings. With none, nothing is confirmed."""
        verdicts = {finding.verdict for finding in self.findings}
        order: tuple[Grade, ...] = ("disagreement", "unmet", "unconfirmed")
        unfinished: Grade = "confirmed" if self.findings and not self.interrupted else "unconfirmed"
        return next((verdict for verdict in order if verdict in verdicts), unfinished)


def check(
    source: Instance | Model,
    options: Options,
    slow: bool = True,
    on_progress: Callable[[Run], None] | None = None,
) -> Check:
    """The cases speak of the spec's own data, so with other data the solvers are only compared."""
    instance = source if isinstance(source, Instance) else None
    checker = _Checker(options, on_progress)
    report = Check([], instance.doubts if instance else [])
    try:
        if instance and instance.spec.expectations and not instance.arguments:
            for case in instance.spec.expectations:
                if slow or not case.slow:
                    report.findings.extend(checker.expectation(instance, case))
        else:
            report.findings.extend(checker.comparison(source))
    except KeyboardInterrupt:
        return report._replace(interrupted=True)
    return report._replace(doubts=[*report.doubts, *checker.doubts.values()])


class _Checker:
    def __init__(self, options: Options, on_progress: Callable[[Run], None] | None) -> None:
        self.options, self.on_progress = options, on_progress
        self.solvers = (
            SOLVERS if options.solver in ("auto", *SOLVERS) else (SOLVERS[0], options.solver)
        )
        self.clock = Clock(options.time_limit)
        self.doubts: dict[str, InputError] = {}
        self.clashed = False  # since the last finding

    def ask(self, model: Model, limit: int | None, question: str = "solve") -> list[Row]:
        rows = []
        for done, solver in enumerate(self.solvers):
            # Time is shared out, so that a solver that is lost leaves the other its turn.
            share = self.clock.remaining / (len(self.solvers) - done)
            clock = Clock(SECONDS if self.options.time_limit is None else share)
            row, options = (
                Row("", "", solver, 0, question=question),
                self.options._replace(solver=solver),
            )
            try:
                row = run(row, model, options, clock, limit, self.on_progress)
            except (LimitError, MissingPackage) as error:
                if not done:
                    raise
                self.doubts[error.message] = error  # there can be no second opinion
            if row.end == "interrupted":
                raise KeyboardInterrupt
            rows.append(row)
        for clash in verdict_of(rows).clashes.values():
            self.clashed, self.doubts[clash] = True, InputError(clash)
        return rows

    def answers(self, model: Model, question: str, limit: int | None = None) -> dict[str, Value]:
        model = model._replace(objective=None) if question == "solvable" else model
        limit = limit if question == "count" else 1 + (question == "unique")
        rows = self.ask(model, limit, "count" if question == "count" else "solve")
        return {row.strategy: _READINGS[question](row) if row.is_answered else None for row in rows}

    def finding(
        self, case: str, line: int, question: str, expected: Value, answers: dict[str, Value]
    ) -> Finding:
        grade: Grade = "unconfirmed" if None in answers.values() else "confirmed"
        if expected is not None and set(answers.values()) - {expected, None}:
            grade = "unmet"
        grade, self.clashed = "disagreement" if self.clashed else grade, False
        return Finding(case, line, question, expected, answers, grade)

    def comparison(self, source: Instance | Model) -> Iterator[Finding]:
        model = source.model if isinstance(source, Instance) else source
        for question in ("solvable", "best", "count") if model.objective else ("solvable", "count"):
            answers = self.answers(model, question, COUNT_LIMIT)
            name = f"count up to {COUNT_LIMIT:,}" if question == "count" else question
            yield self.finding("", 0, name, None, answers)
        if isinstance(source, Instance):
            self.draw(source)

    def expectation(self, base: Instance, case: Expectation) -> Iterator[Finding]:
        instance, label, line = base, "", case.place.line
        questions: dict[str, Value] = {**case.answers, **({"holds": True} if case.holds else {})}
        if case.arguments:
            typed = case.arguments.source.text[case.arguments.start : case.arguments.end]
            label = " ".join(typed.split()).strip("{}")
            label = label if len(label) <= 50 else label[:47] + "..."
            try:
                instance = Instance(
                    base.spec, read_arguments(base.spec, case.arguments), self.clock
                )
            except OutOfTime:
                for question, expected in questions.items():
                    yield self.finding(label, line, question, expected, dict.fromkeys(self.solvers))
                return
        if "best" in questions and not instance.model.objective:
            raise InputError("`best` needs `minimize` or `maximize`", case.place)
        for question, expected in questions.items():
            if question == "holds":
                answers = self.holds(instance, case)
            else:
                # One more than expected settles a count, and CP-SAT proves a few far faster.
                limit = max(expected, 0) + 1 if question == "count" else None
                answers = self.answers(instance.model, question, limit)
                if question == "count" and expected + 1 in answers.values():
                    # A wrong count is shown in full unless it is far too large.
                    answers = self.answers(
                        instance.model, question, 10 * max(expected, COUNT_LIMIT)
                    )
            yield self.finding(label, line, question, expected, answers)
        if not case.arguments:
            self.draw(instance)

    def holds(self, instance: Instance, case: Expectation) -> dict[str, Value]:
        """It holds if there is a solution, and no (best) solution breaks it."""
        assert case.holds
        model, claim = instance.model, instance.evaluator.condition(case.holds)({})
        broken = model.with_rules(Rule(build.negate(claim), Origin("`holds` is false")))
        return {
            row.strategy: bool(row.count and not (rival.count and rival.best == row.best))
            if row.is_answered and rival.is_answered
            else None
            for rival, row in zip(self.ask(broken, 1), self.ask(model, 1), strict=True)
        }

    def draw(self, instance: Instance) -> None:
        """Mistakes in `show` come out only with a solution in hand."""
        session = Session(instance.model._replace(objective=None), Options())
        for assignment in session.solve(Clock(min(1, self.clock.remaining))).assignments:
            scene_of(instance, assignment)


_READINGS: dict[str, Callable[[Row], Value]] = {
    "solvable": lambda row: bool(row.count),
    "best": lambda row: "no solution" if row.best is None else row.best,
    "unique": lambda row: row.count == 1,
    "count": lambda row: row.count,
}
