"""Real processes, signals and file system limits."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.engine.actions import Note
from solo.library.heroes import add_hero
from solo.library.settings import Settings
from solo.library.writing import write_text
from solo.problems import SoloError
from solo.rulebooks import rulebook
from solo.saves import shelf
from solo.saves.tape import Tape
from solo.session.session import Session
from tests.saves.games import begin, choose, saved

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

NOBODY = 65534


@contextmanager
def playing(path):
    command = [sys.executable, "-m", "solo", "resume", str(path), "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            assert json.loads(process.stdout.readline())["save"] == str(path)
            yield process
        finally:
            process.kill()


@contextmanager
def disk_full():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    # Permissions do not hold root back.
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@pytest.fixture
def open_home(monkeypatch):
    """A data folder that any user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setenv("SOLO_HOME", folder)
        yield Path(folder)


@pytest.mark.parametrize(
    ("name", "heard"), [("SIGKILL", 1), ("SIGKILL", 9), ("SIGHUP", 5), ("SIGINT", 7)]
)
def test_every_move_shown_survives_a_signal(name, heard):
    path = saved()
    with playing(path) as process:
        process.stdin.write("".join(f"note number {n}\n" for n in range(200)))
        process.stdin.flush()
        lines = [process.stdout.readline() for _ in range(heard)]
        process.send_signal(getattr(signal, name))
        process.stdin.close()
        lines += process.stdout.readlines()
        process.wait()
    shown = [json.loads(line) for line in lines if line.endswith("\n")][-1]["moves"]
    assert heard <= shown < 200
    with Session.resume(path) as session:
        assert session.state.margin.notes[:shown] == [f"number {n}" for n in range(shown)]
        assert not list(path.parent.glob("*.tmp"))


def test_a_second_process_is_refused_until_the_first_is_dead():
    path = saved()
    with playing(path):
        for refused in (Session.resume, shelf.delete, lambda p: shelf.rename(p, "mine")):
            with pytest.raises(SoloError, match="open in another window"):
                refused(path)
        assert len(Tape.open(path)) == 1
    with Session.resume(path) as session:
        assert choose(session, "Go in")
    assert session.path == path


def test_on_a_full_disk_play_goes_on_and_saves_when_it_can():
    with begin() as session:
        before = session.path.read_bytes()
        with disk_full():
            events = choose(session, "Look in the bin")
        assert events
        assert "could not be saved" in session.trouble
        assert session.path.read_bytes() == before
        assert not list(session.path.parent.glob("*.tmp"))
        choose(session, "Pick the lock")
        assert (session.trouble, len(Tape.open(session.path))) == ("", 3)
        with disk_full():
            choose(session, "Go in")
    assert (session.trouble, len(Tape.open(session.path))) == ("", 4)


def test_a_game_begun_with_nowhere_to_save_is_saved_later(home):
    home.write_text("in the way")
    with begin() as first, begin() as second:
        assert "could not be saved" in first.trouble
        home.unlink()
        first.play(Note("first"))
        second.play(Note("second"))
    assert [Tape.open(s.path).view(1).notes for s in (first, second)] == [["first"], ["second"]]


def test_on_a_read_only_disk_a_game_resumes_and_never_overwrites_later_play(open_home):
    path = saved("Look in the bin")
    path = path.rename(path.with_name("copied.json"))
    path.chmod(0o644)
    before = path.read_bytes()
    with read_only(path.parent):
        stranded = Session.resume(path)
        stranded.play(Note("stranded"))
    assert "Permission denied" in stranded.trouble
    assert path.read_bytes() == before
    with Session.resume(path) as other:
        other.play(Note("other"))
    stranded.close()
    assert stranded.trouble == ""
    assert Tape.open(path).view(2).notes == ["other"]
    assert Tape.open(stranded.path).view(2).notes == ["stranded"]


def run(*words):
    return CliRunner().invoke(solo, [str(word) for word in words])


WRITERS = {
    "saves/episode-1.json": lambda _: saved(),
    "out/story.md": lambda path: run("export", "rerun-pilot", "-o", path),
    "drafts/mine.md": lambda path: run("new", path),
    "heroes/sam.md": lambda _: add_hero("Sam", rulebook().id, rulebook().form({}, 1).text),
    "settings.json": lambda _: Settings().save(),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_is_synced_whole_before_it_gets_its_name_and_its_folder_after(
    name, home, monkeypatch
):
    path, synced = home / name, []
    monkeypatch.setattr(
        os, "fsync", lambda handle: synced.append((os.fstat(handle), path.exists()))
    )
    WRITERS[name](path)
    *parents, (file, named_before), (folder, named_after) = synced
    assert (file.st_ino, file.st_size) == (path.stat().st_ino, path.stat().st_size)
    assert (named_before, named_after, folder.st_ino) == (False, True, path.parent.stat().st_ino)
    assert path.parent.parent.stat().st_ino in [each.st_ino for each, _ in parents]


def test_an_export_that_fails_leaves_no_fragment(tmp_path):
    (tmp_path / "old.md").write_text("notes")
    with disk_full():
        for name in ("old.md", "new.md"):
            failed = run("export", "rerun-pilot", "-o", tmp_path / name, "--force")
            assert "cannot be written" in failed.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.md": "notes"}


def test_a_link_a_private_file_and_a_pipe_stay_what_they_are(tmp_path):
    private, link, pipe = tmp_path / ("x" * 255), tmp_path / "link", tmp_path / "pipe"
    private.touch(0o600)
    link.symlink_to(private)
    write_text(link, "new", replace=True)
    assert link.is_symlink()
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("new", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, "through")
        assert (reader.read(), pipe.is_fifo()) == (b"through", True)


def test_a_disk_without_hard_links_still_replaces_nothing(tmp_path, monkeypatch):
    def link(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", link)
    write_text(tmp_path / "a.md", "first")
    with pytest.raises(SoloError, match="already there"):
        write_text(tmp_path / "a.md", "second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]
