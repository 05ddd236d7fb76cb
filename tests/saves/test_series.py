"""A series, played through the real commands and files."""

import errno
import json

import pytest
from click.testing import CliRunner
from tinydb import TinyDB

from solo.cli.group import solo
from solo.commands.controller import Controller
from solo.engine.state import Own
from solo.library.shows import load_show
from solo.saves import series, storage
from solo.session.new_cases import deal
from solo.session.series import cast_for
from solo.session.session import Session
from tests.support import Play

NAME = "Dace & [b]Co"
EPISODE = """# The Till
guilty: Vic Tarr
hours: 4

## Place: The Shop
with: Vic, Ann
- Mind the baby
  win: The baby sleeps
- Kick the dog
  justice: +2
- Look in the till
  clue: A thumbprint

## Suspect: Vic Tarr
cornered: The Alley

## Suspect: Ann Oakes

## Clue: A thumbprint
about: Vic

## Challenge: Why him?
answered by: A thumbprint

## Stake: The baby sleeps

## Scene: The Alley
- Grab him
  arrest: Vic
  go: back
- Tie your shoe
  escape: Vic
  go: back
"""
TO_THE_ALLEY = ["clock", "look in the till", "accuse Vic", "a thumbprint", "1"]


@pytest.fixture
def till(tmp_path):
    (path := tmp_path / "till.md").write_text(EPISODE, "utf-8")
    return path


def run(*args, lines=()):
    return CliRunner().invoke(solo, list(map(str, args)), "".join(f"{n}\n" for n in lines))


def shown():
    return json.loads(run("series", NAME, "--json").stdout)


def results():
    return [each["result"] for each in shown()["episodes"]]


def begun(path, *lines, hero=None):
    loaded = load_show(path)
    game = Controller(Session.begin(loaded, cast_for(loaded, hero, NAME), 1, series=NAME))
    return typed(game, *lines)


def typed(game, *lines):
    for line in lines:
        assert not game.type(line).error, line
    return game


def opening(game):
    return " ".join(f"{e.title} {e.text}" for e in game.session.transcript)


def test_the_hero_and_what_they_did_carry_into_the_next_episode(till):
    first = ["clock", "mind the baby", "kick the dog", *TO_THE_ALLEY[1:], "tie your shoe"]
    played = run("play", till, "--series", NAME, "--hero", "vane", "--plain", lines=first)
    assert f"Previously, on {NAME}" in played.output
    assert (shown()["standing"], shown()["at_large"][0]["name"]) == (2, "Vic Tarr")
    assert shown()["episodes"] == [
        {
            "title": "The Till",
            "result": "partial",
            "stakes": [{"name": "The baby sleeps", "won": True}],
        }
    ]
    game = begun(till)
    assert game.view.hero == shown()["hero"] != "Frankie Dace"
    assert "Won: The baby sleeps." in opening(game) and "at large: Vic Tarr" in opening(game)
    assert (game.session.state.tally["justice"], game.session.state.clock.slack) == (10, 10)
    typed(game, *TO_THE_ALLEY, "grab him").session.close()
    assert (results(), shown()["standing"], shown()["at_large"]) == (["partial", "solved"], 1, [])
    assert len(TinyDB(shown()["path"], access_mode="r").table("episodes")) == 2


def test_a_game_counts_once_whatever_is_undone_or_taken_over(till):
    game = begun(till, *TO_THE_ALLEY, "tie your shoe")
    assert results() == ["partial"]
    typed(game, "undo", "grab him").session.close()
    assert (results(), shown()["standing"], shown()["at_large"]) == (["solved"], -1, [])
    moves = len(game.session.moves)
    typed(Controller(Session.take_over(game.session.path, moves - 1)), "tie your shoe")
    Session.resume(game.session.path).close()
    assert (results(), shown()["standing"]) == (["partial"], 0)


def test_two_games_open_at_once_lose_nothing(till):
    start = begun(till)
    start.session.state.margin.own = [Own("person", "Ida"), Own("thread", "The debt")]
    typed(start, *TO_THE_ALLEY, "grab him")
    one, two = begun(till), begun(till)
    assert "Still on your mind: The debt." in opening(one)
    one.session.state.margin.own = [Own("person", "Ida", "Moved away"), Own("thread", "The debt")]
    two.session.state.margin.own = [Own("person", "Ida"), Own("place", "The pier")]
    for game in (one, two):
        typed(game, *TO_THE_ALLEY, "grab him")
    assert results() == ["solved"] * 3
    assert [(o["name"], o["text"]) for o in shown()["own"]] == [
        ("Ida", "Moved away"),
        ("The pier", ""),
    ]


def test_a_series_keeps_its_hero_and_takes_a_guest_for_other_rules(till):
    begun(till, hero="vane")
    assert "start another" in run("play", till, "--series", NAME, "--hero", "dace").output
    assert run("play", "little-bird", "--series", NAME.upper(), "--plain").exit_code == 0
    assert run("play", "matches", "--series", NAME, "--plain").exit_code == 0
    assert "Vane" in shown()["hero"] and "In spin-offs: " in run("series", NAME).output
    assert run("series").output.count("\n") == 1


def test_a_failed_write_leaves_the_series_whole_and_is_made_good(till, monkeypatch):
    game, write = begun(till, *TO_THE_ALLEY), storage.write_bytes

    def full(path, data, replace):
        if path.parent.name == "series":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, replace)

    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_bytes", full)
        typed(game, "grab him").session.close()
    assert "could not be added to its series" in game.session.trouble and results() == []
    Session.resume(game.session.path).close()
    assert results() == ["solved"]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "empty"),
        (lambda data: b'{"about": {}}', "not a Mean Streets series"),
        (lambda data: data.replace(b'"format":1', b'"format":9'), "newer format"),
        (lambda data: data.replace(b'"rules"', b'"rulez"'), "damaged"),
    ],
)
def test_a_bad_series_file_is_named_and_left_alone(till, spoil, said):
    game, path = begun(till, *TO_THE_ALLEY), series.path_of(NAME)
    path.write_bytes(bad := spoil(path.read_bytes()))
    assert any(said in event.text for event in game.type("grab him").events)
    for args in (["series", NAME], ["series"], ["play", till, "--series", NAME]):
        assert said in run(*args).output
    assert path.read_bytes() == bad


def test_a_friends_save_adds_nothing_to_a_series_of_the_same_name(till):
    game = begun(till, *TO_THE_ALLEY)
    series.path_of(NAME).unlink()
    begun(till)
    assert any("another series" in event.text for event in game.type("grab him").events)
    assert results() == []


def test_a_series_exports_as_one_without_its_saves(till):
    for ending in ("tie your shoe", "grab him"):
        (session := begun(till, *TO_THE_ALLEY, ending).session).close()
        session.path.unlink()
    story = run("export", "--series", NAME).output
    assert story == run("export", NAME).output
    assert story.count("The Alley") == 2 and "Previously" not in story
    assert "is a series" in run("export", NAME, "-o", series.path_of(NAME), "--force").output


def test_a_culprit_who_got_away_can_be_caught_in_a_dealt_case(till):
    begun(till, *TO_THE_ALLEY, "tie your shoe")
    loaded = deal(1, ["The Second Alibi"], NAME).loaded
    assert "Vic Tarr" not in deal(1, ["The Second Alibi"]).loaded.sources.text
    game = Controller(Session.begin(loaded, loaded.cast(), series=NAME))
    typed(game, "clock", "wait", "wait", "wait", "go after Vic Tarr", "sit down on the next bench")
    for line in ("let-go", "1"):
        game.type(line)
    assert shown()["at_large"] == []
    assert {"name": "Vic Tarr is brought in at last", "won": True} in shown()["episodes"][1][
        "stakes"
    ]


@pytest.mark.parametrize("name", ["", "!!!", "x" * 51])
def test_a_name_that_no_file_can_have_is_refused(till, name):
    assert "1 to 50 characters" in run("play", till, "--series", name).output


def test_a_game_outside_a_series_has_no_previously():
    assert "Previously" not in " ".join(event.title for event in Play(EPISODE).events)
