import json
import shlex
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.library.shell import shell_words
from tests.saves.games import ALLEY, TO_THE_END, saved


def run(*args, typed=None):
    return CliRunner().invoke(solo, [str(arg) for arg in args], input=typed)


def test_the_list_shows_titles_as_typed_and_names_a_bad_file():
    path = saved("Look in the bin", episode=ALLEY.replace("Back Door", "[/bold] :smile: Door"))
    path.with_name("junk.json").touch()
    rows = {line.split()[0]: line for line in run("saves").stdout.splitlines()}
    assert "The [/bold] :smile: Door" in rows[path.stem]
    assert "unfinished" in rows[path.stem]
    assert "The file is empty." in rows["junk"]


def test_the_list_as_json():
    path = saved(*TO_THE_END)
    first = json.loads(run("saves", "--json").stdout)[0]
    assert (first["path"], first["moves"], first["result"]) == (str(path), 4, "solved")


def test_rename_then_delete_after_asking():
    path = saved()
    assert run("saves", "rename", path.stem, "Keeper").exit_code == 0
    for answer in ("n\n", "\n", ""):
        run("saves", "delete", "keeper", typed=answer)
        assert path.with_stem("keeper").exists()
    run("saves", "delete", "keeper", typed="y\n")
    assert not path.with_stem("keeper").exists()


def test_export_goes_to_standard_output_or_a_file(tmp_path):
    name = saved(*TO_THE_END).stem
    assert run("export", name).stdout.startswith("# The Back Door")
    run("export", name, "-o", tmp_path / "out.html")
    assert (tmp_path / "out.html").read_text("utf-8") == run("export", name, "--format=html").stdout


def test_export_never_overwrites_a_save_and_says_what_is_wrong(tmp_path):
    path = saved()
    before = path.read_bytes()
    for args, said in (
        ((path, "-o", path), "is a saved game"),
        ((path, "-o", tmp_path), "cannot be written"),
        (("episod-1",), 'Did you mean "episode-1"?'),
    ):
        result = run("export", *args)
        assert result.exit_code == 1
        assert said in result.stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "text", [ALLEY, "# Draft\n## Scene: A\n- On\n  go: Nowhere\n", "notes", "", '{"about": {}}']
)
def test_export_replaces_a_file_only_when_forced(text, tmp_path):
    name, mine = saved().stem, tmp_path / "mine.md"
    mine.write_text(text)
    refused = run("export", name, "-o", mine, typed="y\n")
    assert (refused.exit_code, "--force" in refused.stderr, mine.read_text()) == (1, True, text)
    assert run("export", name, "-o", mine, "--force").exit_code == 0
    assert mine.read_text("utf-8") == run("export", name).stdout


def test_in_a_terminal_export_asks_first(tmp_path, monkeypatch):
    monkeypatch.setattr("solo.cli.saves.on_screen", lambda: True)
    name, mine = saved().stem, tmp_path / "mine.md"
    mine.write_text("notes")
    for answer in ("n\n", "\n", ""):
        assert run("export", name, "-o", mine, typed=answer).exit_code == 1
        assert mine.read_text() == "notes"
    assert run("export", name, "-o", mine, typed="y\n").exit_code == 0
    assert mine.read_text("utf-8").startswith("# The Back Door")


LONG = "Ray's game from the night when the power went out (second copy)"


def test_a_long_name_and_its_facts_are_whole_at_80_columns(monkeypatch):
    path = saved("Look in the bin", hero="calloway")
    path.rename(path.with_stem(LONG))
    for name, value in (("TTY_COMPATIBLE", "1"), ("COLUMNS", "80"), ("TERM", "xterm")):
        monkeypatch.setenv(name, value)
    lines = click.unstyle(run("saves").stdout).splitlines()
    assert lines[0] == LONG
    assert lines[1].rstrip() == "  The Back Door · Jo Calloway · The Alley, 1 clue"
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("name", [f"saves/{LONG}", "saves/-x", "elsewhere", "saves/$HOME"])
def test_the_line_to_go_on_can_be_pasted(name, home, monkeypatch):
    path = saved().rename(home / f"{name}.json")
    monkeypatch.setattr("solo.library.shell.sys", SimpleNamespace(platform="linux"))
    said = run("resume", path, "--plain").stdout.splitlines()[-1]
    again = run(*shlex.split(said.partition(": solo ")[2]), "--json")
    assert json.loads(again.stdout)["save"] == str(path)


def test_windows_gets_the_quotes_that_its_shells_take(monkeypatch):
    monkeypatch.setattr("solo.library.shell.sys", SimpleNamespace(platform="win32"))
    assert (
        shell_words(r"C:\cases\a.md", "Ray's game", "a&b")
        == r'''C:\cases\a.md "Ray's game" "a&b"'''
    )
