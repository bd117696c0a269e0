"""The report. `results` has, for each instance, its objective's sense and its runs by solver."""

from itertools import permutations

from measuring import print_heading, print_row

from .running import SOLVERS

# Values times these are to be minimised. Each solver numbers a `lex` objective in its own way.
SIGNS = {"minimize": 1, "maximize": -1}


def cell(run):
    if run is None:
        return ""
    if run.status in ("refused", "failed"):
        return run.status
    value = "" if run.best is None else f" ({run.best})"
    return (f"{run.seconds:.2f}" if run.finished else "stopped") + value


def disagreements(sense, runs):
    """Each claim of one solver's that another's solution refutes."""
    sign = SIGNS.get(sense)
    for (prover, proof), (finder, found) in permutations(runs.items(), 2):
        if found.status not in ("solved", "optimal"):
            continue
        if proof.status == "unsolvable":
            yield f"{prover} proves that there is no solution, and {finder} finds one"
        bound = proof.best if proof.status == "optimal" else proof.bound
        if sign and None not in (bound, found.best) and sign * found.best < sign * bound:
            yield f"{prover} proves that nothing beats {bound}, and {finder} finds {found.best}"


def print_report(results, limit):
    """Returns whether the solvers agree and clew never failed."""
    print(f"\nWith {limit:g} s each:\n")
    print_heading("solver", "instances", "finished", "refused", "failed")
    troubles = {"refused": {}, "failed": {}}
    for solver in SOLVERS:
        own = {name: runs[solver] for name, (_, runs) in results.items() if solver in runs}
        if own:
            counts = [sum(run.status == kind for run in own.values()) for kind in troubles]
            print_row(solver, len(own), sum(run.finished for run in own.values()), *counts)
        for name, run in own.items():
            if run.status in troubles:
                troubles[run.status].setdefault((name, run.note), []).append(solver)
    _engine_beside_ace(results)
    for kind, cases in troubles.items():
        lines = [f"{name} ({', '.join(who)}): {note}" for (name, note), who in cases.items()]
        _print_list(f"{kind.capitalize()}, and counted as unfinished:", sorted(lines))
    clashes = [f"{name}: {text}" for name, its in results.items() for text in disagreements(*its)]
    _print_list("!!! THE SOLVERS DISAGREE !!!", clashes)
    if not clashes:
        print("\nNo two solvers disagree.")
    return not clashes and all(who == ["ace"] for who in troubles["failed"].values())


def _engine_beside_ace(results):
    pairs = {
        name: (SIGNS.get(sense), runs["backtrack"], runs["ace"])
        for name, (sense, runs) in results.items()
        if {"backtrack", "ace"} <= set(runs)
    }
    alone, stopped = {"the engine": [], "ACE": []}, []
    for name, (sign, ours, theirs) in pairs.items():
        if ours.finished != theirs.finished:
            alone["the engine" if ours.finished else "ACE"].append(name)
        elif sign and not ours.finished:
            a, b = (float("inf") if run.best is None else sign * run.best for run in (ours, theirs))
            better = "the engine" if a < b else "ACE" if b < a else "neither"
            stopped.append(
                (name, "least" if sign > 0 else "most", cell(ours), cell(theirs), better)
            )
    for who, names in alone.items():
        if names:
            print(f"\nOf the engine and ACE, only {who} finishes {len(names)}: {', '.join(names)}.")
    if stopped:
        print("\nOptimisations that neither finishes:\n")
        print_heading("instance", "wanted", "the engine", "ACE", "better")
        for row in stopped:
            print_row(*row)
        ours, theirs, ties = (sum(row[-1] == who for row in stopped) for who in (*alone, "neither"))
        print(f"\nThe engine's value is better on {ours}, ACE's on {theirs}, neither on {ties}.")


def _print_list(title, lines):
    if lines:
        print(f"\n{title}\n", *(f"- {line}" for line in lines), sep="\n")
