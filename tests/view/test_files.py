import errno
import os
from pathlib import Path

import pytest
from support.cli import clew
from support.scenes import SCENES, cells, on

from framework import load
from framework.model.errors import InputError, LimitError
from framework.model.limits import PNG_SCENES
from framework.model.marks import Mark
from framework.view.files import save
from framework.view.output import check_output, write_file
from framework.view.picture.svg import document

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_a_placement_is_written_as_a_matrix(tmp_path):
    save([SCENES["queens"]], tmp_path / "out.TXT")
    assert (tmp_path / "out.TXT").read_text() == "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"


def test_unlike_pieces_are_not_flattened_to_ones(tmp_path):
    marks = [Mark("p", "piece", cells(c), name) for c, name in (("11", "white"), ("12", "black"))]
    save([on(1, 2, *marks)] * 2, tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "O @\n\nO @\n"


def test_a_bad_name_is_refused_early(tmp_path):
    with pytest.raises(InputError, match=r"\.svg, \.png, \.html, \.txt"):
        check_output(tmp_path / "out.pdf")
    with pytest.raises(InputError, match="no folder"):
        check_output(tmp_path / "missing" / "out.svg")


def test_too_many_pictures_for_a_png(tmp_path):
    with pytest.raises(LimitError, match="--limit"):
        save([SCENES["queens"]] * (PNG_SCENES + 1), tmp_path / "out.png")


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "out.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"^cannot write .*out\.txt: no space left on device$"):
        write_file(path, "new")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        write_file(tmp_path, "new")


@posix
def test_links_are_followed_and_permissions_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, "кошка")
    assert link.is_symlink() and real.read_text("utf-8") == "кошка"
    assert real.stat().st_mode & 0o777 == 0o640


@posix
def test_standard_output_is_appended_to(capfd):
    print("before")
    write_file(Path("/dev/stdout"), b"after\n")
    assert capfd.readouterr().out == "before\nafter\n"


@pytest.mark.parametrize("spec", ["domination", "golomb-ruler"])
@pytest.mark.parametrize("kind", [".svg", ".html", ".txt", ".png"])
def test_a_picture_of_an_unproved_best_says_so(tmp_path, monkeypatch, spec, kind):
    # A PNG is made from the same drawing as an SVG, which can be read.
    monkeypatch.setattr(
        "framework.view.picture.png.to_png", lambda drawing: document(drawing).encode()
    )
    file, stopped = tmp_path / f"a{kind}", load(spec, n=12).solve(node_limit=2000)
    assert stopped.status == "solved"
    for each in (stopped, stopped.solution):
        each.save(file)
        assert "not proved best" in file.read_text()
    file.unlink()
    printed = clew("solve", spec, "-p", "n=12", "--node-limit", 2000, "-o", file).stdout
    assert "not proved best" in file.read_text() and printed.count("not proved") == 1
    load(spec, n=5).solve().save(file)
    assert "proved" not in file.read_text()
