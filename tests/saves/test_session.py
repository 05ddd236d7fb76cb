import os
import shutil

import pytest
from msgspec import json

from solo.engine.actions import Choose, Hint, Note, Roll, Try
from solo.library.episodes import find_episode
from solo.library.heroes import find_hero
from solo.library.shows import load_show
from solo.problems import SoloError
from solo.saves import store
from solo.saves.tape import Tape
from solo.session.session import Session
from tests.saves.games import ALLEY, TO_THE_END, begin, choose, frames_of, saved, tamper, wander
from tests.support import load


@pytest.fixture(scope="module")
def pilot():
    return load_show(find_episode("pilot"))


def test_a_long_game_comes_back_exactly(pilot):
    with begin(pilot) as session:
        shown = [(session.view, list(session.transcript))]
        shown += [(session.view, events) for events in wander(session, 120)]
    tape = Tape.open(session.path)
    assert len(tape) > 60
    assert [(tape.view(n), tape.events(n)) for n in range(len(tape))] == shown
    with Session.resume(session.path) as again:
        assert json.encode(again.state) == json.encode(session.state)
        assert (again.view, again.moves) == (session.view, session.moves)
        assert again.transcript == session.transcript
    assert session.path.stat().st_size < 300_000


def test_the_same_choice_gives_the_same_dice_after_an_undo_a_reload_or_a_take_over():
    with begin() as session:
        first = choose(session, "Pick the lock")
        assert any(event.throw for event in first)
        assert session.undo()
        assert choose(session, "Pick the lock") == first
        session.undo()
    with Session.resume(session.path) as again:
        assert choose(again, "Pick the lock") == first
    with Session.take_over(session.path, 0) as other:
        assert choose(other, "Pick the lock") == first


def test_an_illegal_move_changes_nothing():
    with begin() as session:
        before = session.path.read_bytes(), json.encode(session.state)
        with pytest.raises(SoloError, match="not on offer"):
            session.play(Choose("fly"))
        assert (session.path.read_bytes(), json.encode(session.state)) == before
        assert not session.moves


def test_undo_takes_a_move_back():
    with begin() as session:
        assert not session.undo()
        choose(session, "Look in the bin")
        before = session.view, list(session.transcript)
        session.play(Try("to whistle", "coolness"))
        assert session.undo()
        assert (session.view, session.transcript) == before
        assert len(session.moves) == 1 == Tape.open(session.path).info.moves


def test_undos_and_hints_stay_counted_across_a_reload():
    with begin() as session:
        session.play(Hint())
        session.undo()
    with Session.resume(session.path) as again:
        choose(again, *TO_THE_END)
    assert {("Undos", "1"), ("Hints", "1")} <= set(Tape.open(again.path).view(-1).ending.figures)


@pytest.mark.parametrize("move", [0, 1])
def test_undos_and_hints_stay_counted_in_a_take_over(move):
    with begin() as session:
        choose(session, "Look in the bin")
        session.play(Hint())
        session.undo()
    with Session.take_over(session.path, move) as other:
        choose(other, *TO_THE_END[move:])
    assert {("Undos", "1"), ("Hints", "1")} <= set(other.view.ending.figures)


def test_taking_over_leaves_the_original_as_it_was():
    path = saved(*TO_THE_END)
    before = path.read_bytes()
    with Session.take_over(path, 1) as session:
        assert session.view == Tape.open(path).view(1)
        choose(session, "Go in")
    assert path.read_bytes() == before
    assert len(Tape.open(session.path)) == 3
    with pytest.raises(SoloError, match="has 4 moves"):
        Session.take_over(path, 5)


def test_only_a_change_of_content_moves_a_game_to_a_new_file():
    with begin() as session:
        path = session.path
        os.utime(path, (1, 1))
        choose(session, "Look in the bin")
        assert session.path == path
        before, theirs = path.stat(), path.read_bytes().replace(b'"undos":0', b'"undos":7')
        path.write_bytes(theirs)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        choose(session, "Go in")
    assert (path.read_bytes(), len(Tape.open(session.path))) == (theirs, 3)


def test_a_game_that_is_not_kept_writes_nothing(home):
    with begin(rehearsal=True) as session:
        choose(session, *TO_THE_END)
        assert session.undo()
    assert session.path is None
    assert not home.exists()


def test_a_new_game_is_a_cut_not_yet_finished():
    cuts = ALLEY + "\n## Cut: Matinee\n\n## Cut: Late show\n\n## Cut: Midnight\n"
    for cut in ("matinee", "midnight"):
        saved(*TO_THE_END, episode=cuts, cut=cut)
    for _ in range(6):
        with begin(cuts, seed=None) as session:
            assert session.game.cut == "late-show"
        assert b"late-show" not in session.path.read_bytes()
    saved(*TO_THE_END, episode=cuts, cut="late-show")
    assert begin(cuts, seed=None, rehearsal=True).game.cut in ("matinee", "late-show", "midnight")


def test_a_save_outlives_its_episode_tables_and_hero(home, tmp_path, monkeypatch):
    files = {
        home / "scenarios" / "alley.md": ALLEY.replace("A safe", "A {table: safes} safe"),
        home / "oracle" / "safes.txt": "bottle-green\nbottle-green\n",
        home / "heroes" / "mine.md": find_hero("calloway").text,
    }
    for file, text in files.items():
        file.parent.mkdir(parents=True)
        file.write_text(text)
    path = saved("Pick the lock", episode=load_show(find_episode("alley")), hero="mine")
    before = frames_of(path)
    for file in files:
        file.write_text("# Something else\n")
    assert frames_of(path) == before
    with Session.take_over(path, 1) as edited:
        assert "bottle-green" in str(choose(edited, "Go in"))
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "another machine"))
    copy = path.rename(tmp_path / "from a friend.json")
    assert frames_of(copy) == before
    with Session.resume(copy) as session:
        assert "bottle-green" in str(choose(session, "Go in"))


@pytest.mark.parametrize("name", ["Tugboats", "harbor"])
def test_a_table_rolled_in_play_stays_with_the_game(name, home):
    (home / "oracle").mkdir(parents=True)
    files = {
        "harbor.md": "## Tugboats\n1. The {table: hulls} Mary\n2. The {table: hulls} Mary\n",
        "hulls.txt": "rusty\nrusty\n",
        "diary.txt": "private\nprivate\n",
    }
    for file, text in files.items():
        (home / "oracle" / file).write_text(text)
    with begin(load(ALLEY)) as session:
        session.play(Roll(name))
        session.undo()
    shutil.rmtree(home / "oracle")
    with Session.resume(session.path) as again:
        assert again.play(Roll(name))[0].text == "The rusty Mary"
        with pytest.raises(SoloError, match="no table"):
            again.play(Roll("diary"))


def test_a_save_from_before_a_field_existed_still_plays():
    def forget(tables):
        _, (_, state), (_, view) = tables["frames"]["0"]["edits"]
        del state["margin"]
        view["since dropped"] = 1

    path = saved()
    tamper(path, forget)
    with Session.resume(path) as session:
        session.play(Note("Still here"))
    with Session.resume(path) as session:
        assert session.state.margin.notes == Tape.open(path).view(1).notes == ["Still here"]


def test_a_game_never_outgrows_what_can_be_opened(monkeypatch):
    monkeypatch.setattr(store, "MAX_MOVES", 2)
    with begin() as session:
        choose(session, *TO_THE_END[:2])
        with pytest.raises(SoloError, match="filled its save"):
            session.play(Choose("go-in"))
    assert Tape.open(session.path).view(2) == session.view
