"""Holds clew's answers to the published one and to noqx's. Faults are named in capitals."""

from .answers import fingerprint, published

RIGHT = "as published"


def verdict(entry, ours, theirs):
    """Either run is None if it was not made."""
    expected = published(entry)
    expected = None if expected is None else fingerprint(expected)
    if ours and ours.error:
        return f"{'REFUSED' if ours.refused else 'CLEW FAILED'}: {ours.error}"
    if theirs and theirs.error:
        return f"NOQX FAILED: {theirs.error}"
    found = [run.answers for run in (ours, theirs) if run and run.finished]
    if not found:
        return "unfinished"
    answers, both = found[0], len(found) == 2
    if len(set(answers)) < len(answers):
        return "WRONG: the same answer twice"
    if both and (len(answers) != len(found[1]) or (len(answers) == 1 and answers != found[1])):
        return "DISAGREE: " + "; ".join(
            f"{name} has {len(its)}, {'with' if expected in its else 'without'} the published one"
            for name, its in zip(("clew", "noqx"), found, strict=True)
        )
    if answers == [expected]:
        return RIGHT if ours and ours.finished else f"{RIGHT}, by noqx"
    who = "by both solvers" if both else "by clew" if ours and ours.finished else "by noqx"
    if len(answers) == 2:
        return f"two answers, {who}"
    if answers and expected is None:
        return f"one answer, {who}; none is published"
    what = "another answer than the published one" if answers else "no answer"
    return f"{what}, {who}" if both else f"UNCONFIRMED: {what}, {who}"


def first_verdict(entry, run):
    """For a run that asked for one solution: any other than the published one may be right too."""
    expected = published(entry)
    if not (run and run.finished):
        return ""
    if not run.answers:
        return "clew finds no first"
    same = expected is not None and run.answers == [fingerprint(expected)]
    return f"clew's first is {'' if same else 'not '}the published one"


def is_fault(verdict):
    return verdict.partition(":")[0].isupper()
