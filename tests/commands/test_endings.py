"""A command that is stopped, or whose output has nowhere to go."""

import json
import os
import shlex
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from support.cli import clew
from support.processes import CLEW, alive, descendants, eventually, started

from framework import read_results
from framework.puzzle import Batch
from framework.solving.session import Question

# An order that says when the search is well under way.
ORDER = """
calls = 0
def first(view):
    global calls
    calls += 1
    if calls == 200:
        open("searching", "w").close()
    return view.free[0]
"""
WRITERS = {
    "solve queens": ".svg",
    "count queens": ".json",
    "values queens --of queen[1]": ".txt",
    "check queens": ".json",
    "explain queens": ".html",
    "hint sudoku": ".txt",
    "generate sudoku --seed 1": ".txt",
    "compare queens --solver full": ".csv",
    "trace queens -p n=4": ".html",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "count rooks -p n=15",
        "solve rooks -p n=15 --all",
        "solve golomb-ruler -p n=16",
        "values rooks -p n=15 --of rook",
        "check queens -p n=60",
        "explain golomb-ruler -p n=16",
        "hint golomb-ruler -p n=16",
        "generate sudoku --count 1000",
        "compare rooks -p n=15 --count --solver full --time-limit 600",
        "trace queens -p n=60 --propagation forward --steps 1000000",
    ],
)
def test_sigterm_keeps_what_was_found(command):
    Path("my.py").write_text(ORDER)
    options = "--var-order", "my.py:first", "--json", "-o", "out.json"
    with started(*CLEW, *command.split(), *options) as process:
        eventually(Path("searching").exists)
        process.terminate()
        printed, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (143, "")
    record = json.loads(printed)
    assert record == json.loads(Path("out.json").read_text())
    if command.startswith(("count", "solve", "values")):
        assert (record["status"], record["complete"]) == ("solved", False) and record["count"]


def test_sigterm_to_every_process_keeps_what_workers_found():
    with started(*CLEW, "count", "rooks", "-p", "n=20", "--workers", 2, "--json") as process:
        workers = descendants(process, 2)
        for each in (*workers, psutil.Process(process.pid)):
            each.terminate()
        printed, errors = process.communicate(timeout=60)
        eventually(lambda: not alive(workers), 10)
    assert (process.returncode, errors) == (143, "") and json.loads(printed)["count"] > 0


def test_sigterm_leaves_an_experiment_its_finished_runs_and_no_false_crash():
    Path("my.py").write_text(ORDER)
    Path("e.yaml").write_text(
        "instances: {r: {spec: rooks, vary: {n: [3, 20]}}}\n"
        "strategies: {mine: {var-order: 'my.py:first'}}\nquestion: count"
    )
    with started(*CLEW, "bench", "e.yaml") as process:
        eventually(lambda: Path("searching").exists() and read_results("e-results/results.csv"))
        workers = descendants(process, 2)
        for each in (*workers, psutil.Process(process.pid)):
            each.send_signal(signal.SIGTERM)
        assert "finished runs are kept" in process.communicate(timeout=60)[1]
        eventually(lambda: not alive(workers), 10)
    assert process.returncode == 143
    assert [row.count for row in read_results("e-results/results.csv")] == [6]


def test_an_interrupt_between_instances_keeps_the_earlier_answers(monkeypatch):
    def interrupted(batch, index, clock, puzzle=Batch.puzzle):
        if index:
            raise KeyboardInterrupt
        return puzzle(batch, index, clock)

    monkeypatch.setattr(Batch, "puzzle", interrupted)
    result = clew("count", "sudoku", "-", "-o", "out.json", stdin=("." * 16 + "\n") * 2)
    assert (result.exit_code, json.loads(Path("out.json").read_text())["count"]) == (130, 288)


@pytest.mark.parametrize("command", [*WRITERS, "bench e.yaml"])
@pytest.mark.parametrize("name", ["missing/a", "folder", "link", "loop", "a" * 300, "shut/a"])
def test_an_output_that_cannot_be_written_is_refused_before_the_search(command, name, monkeypatch):
    def shut(file, *rest, open=open):  # a folder's permissions mean nothing to root
        if Path(file).parent.name == "shut":
            raise PermissionError(13, "Permission denied")
        return open(file, *rest)

    suffix = WRITERS.get(command, ".html")
    Path("e.yaml").write_text("instances: {q: queens}\nstrategies: {b: backtrack}")
    for folder in ("shut", f"folder{suffix}"):
        os.mkdir(folder)
    os.symlink("missing/a", f"link{suffix}")
    os.symlink(f"loop{suffix}", f"loop{suffix}")
    before = sorted(Path().rglob("*"))
    monkeypatch.setattr("framework.view.output.open", shut, raising=False)
    monkeypatch.setattr(Question, "solutions", lambda *_, **__: pytest.fail("it searched"))
    result = clew(*command.split(), "-o", name + suffix)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"error: cannot write {name[:50]}")
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize("obstacle", ["report.html/a", "figures"])
def test_a_report_that_cannot_be_written_is_refused_before_the_runs(obstacle):
    Path("e.yaml").write_text("instances: {q: queens}\nstrategies: {b: backtrack}")
    Path("e-results", obstacle).parent.mkdir(parents=True)
    Path("e-results", obstacle).touch()
    assert clew("bench", "e.yaml").exit_code == 2
    assert not Path("e-results/results.csv").exists()


@pytest.mark.parametrize("command", [*WRITERS, "list", "--help", "solve qeens"])
def test_a_closed_output_gives_no_traceback_and_does_not_cost_the_file(command):
    output = [Path("out" + WRITERS[command])] if command in WRITERS else []
    command = command.replace("check queens", "check queens -p n=4")
    words = [*CLEW, *command.split(), *(f"-o{file}" for file in output)]
    reader, pipe = os.pipe()
    os.close(reader)
    for closing in ("", ">&-"):
        done = subprocess.run(
            f"{shlex.join(words)} {closing}", shell=True, stdout=pipe, stderr=subprocess.PIPE
        )
        assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr
        assert done.returncode in ((0, 1, 2) if not closing or "qeens" in command else (0,))
        for file in output:
            assert file.read_text()
            file.unlink()
    os.close(pipe)
