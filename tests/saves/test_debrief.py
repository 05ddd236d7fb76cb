import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.workbench import playtest
from solo.commands.controller import Controller
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.problems import SoloError
from solo.saves.debrief import debrief
from solo.saves.records import MAX_STUMBLES, MAX_TYPED
from solo.saves.store import Store
from solo.saves.tape import Tape
from solo.session.session import Session
from tests.support import bakery, words_of

RELEASED = Path(__file__).parent.parent / "released" / "0.1.0" / "saves"
READY = ("1", "look at the doors", "look in the cellar", "go to the flat", "ask where she was")


@pytest.fixture
def episode(tmp_path):
    (path := tmp_path / "bakery.md").write_text(bakery(), "utf-8")
    return path


def play(start, *lines):
    if not isinstance(session := start, Session):
        session = Session.begin(loaded := load_show(start), loaded.cast(), 1)
    with session:
        controller = Controller(session)
        for line in lines:
            controller.type(line)
    return session


def facts(episode, findings):
    """Each finding, with the text of the line that it points at."""
    lines = ["", *episode.read_text("utf-8").split("\n")]
    return {(each.kind, lines[each.line], each.text) for each in findings}


def test_refused_lines_outlast_undo_resume_and_quitting_and_stay_out_of_the_rerun(episode):
    path = play(episode, "1", "xyzzy", "look in the cellar", "plugh", "undo", "notes").path
    play(Session.resume(path), "kick the dog", "examine the dog")
    assert [(s.kind, s.text, s.scene, s.then) for s in Store(path).stumbles()] == [
        ("refused", "xyzzy", "the-bakery", "Look in the cellar"),
        ("refused", "plugh", "the-bakery", ""),
        ("no effect", "kick the dog", "the-bakery", ""),
    ]
    tape = Tape.open(path)
    assert all("xyzzy" not in words_of(tape.events(n, True)) for n in range(len(tape)))


def test_only_so_many_lines_are_kept_and_damage_to_them_costs_no_game(episode):
    session = Session.begin(loaded := load_show(episode), loaded.cast(), 1, rehearsal=True)
    for number in range(MAX_STUMBLES + 5):
        session.keep_line("refused", f"{number} " + "z" * 500, "")
    kept = session._store.stumbles()
    assert len(kept) == MAX_STUMBLES and kept[0].text[:2] == "5 " and len(kept[0].text) == MAX_TYPED
    path = play(episode, "1", "xyzzy").path
    tables = json.loads(path.read_text())
    path.write_text(json.dumps(tables | {"stumbles": {"1": {"packed": 7}}}))
    assert len(play(Session.resume(path), "look in the cellar").moves) == 2


def test_each_kind_of_wrong_answer_is_found_at_its_line_even_if_it_was_undone(episode, home):
    before = ("1", "read the order book", "dial 555-9999", "dial 555-0199", "look in the cellar")
    guesses = ("connect order book and apron", "show apron to boris", *READY[1:2], *READY[3:])
    answers = ("answer 1 Ana, skylight", "answer 1 Ana, safe", "undo", "answer 1 Boris, safe")
    accusing = ("accuse boris", "pick:-", "pick:-", "pick:-", "pick:rest")
    ending = play(episode, *before, *guesses, *answers, *accusing, "let-go", "yes").view.ending
    assert ("Wrong answers", "1") in ending.figures
    ask = "ask: Who was here after closing?"
    assert facts(episode, debrief(load_show(episode), home).wrong) == {
        ("typed answer", "- Dial a number", "555-9999"),
        ("pairing", "## Clue: Sooty apron", "Sooty apron + The order book"),
        ("evidence", "## Suspect: Boris Klee", "Sooty apron"),
        ("near answer", ask, "Ana Roth got in by the skylight."),
        ("answer", ask, "Ana Roth got in by the safe."),
        ("answer", ask, "Boris Klee got in by the safe."),
        ("accusation", "## Suspect: Ana Roth", "Boris Klee"),
    }


def test_stalls_point_at_todays_draft_and_say_what_it_no_longer_has(episode, home):
    play(episode, *READY, "hint", *["wait"] * 7)
    episode.write_text(bakery("## Place: The Flat", "## Witness: Eve\n## Place: The Flat"))
    found = debrief(load_show(episode), home)
    assert found.games[0].notes == ["from another draft"]
    assert facts(episode, found.stalls) == {
        ("stopped", "## Place: The Flat", "after 13 moves, at 11:00 am"),
        ("nothing new", "## Place: The Flat", "8 moves, from move 6"),
        ("hint", "ask: Who was here after closing?", ""),
        ("unanswered", "ask: Who was here after closing?", ""),
    }
    episode.write_text(bakery("## Place: The Flat", "## Place: The Attic"))
    stopped = next(f for f in debrief(load_show(episode), home).stalls if f.kind == "stopped")
    assert (stopped.about, stopped.line) == ("The Flat (not in this draft)", 0)


def test_copies_branches_and_strays_are_each_mentioned_and_no_file_is_touched(episode, home):
    path = play(episode, *READY, "xyzzy", "answer 1 Ana, safe", "wait", "wait").path
    play(Session.take_over(path, 6), "answer 1 Boris, safe")
    shutil.copy(path, path.with_name("bakery-1 (copy).json"))
    shutil.copy(RELEASED / "spy-menu.json", path.parent)
    path.with_name("torn.json").write_bytes(path.read_bytes()[:900])
    with Session.resume(path):
        files = {each: each.read_bytes() for each in path.parent.iterdir()}
        found = debrief(load_show(episode), path.parent)
        assert files == {each: each.read_bytes() for each in path.parent.iterdir()}
    assert [(s.save, s.why) for s in found.skipped] == [
        ("bakery-1 (copy)", "It is a copy of bakery-1."),
        ("spy-menu", 'It is a game of "Three Books of Matches".'),
        ("torn", "The save is cut short."),
    ]
    assert found.games[1].notes == ["counted after move 6, where it parts from bakery-1"]
    assert [each.times for each in (*found.wrong, *found.refused)] == [1, 1, 1]


def test_a_save_from_the_first_release_is_read():
    found = debrief(load_show(find_episode("pilot")), RELEASED / "off-the-script.json")
    assert "0.1.0" in found.games[0].notes[-1]
    assert {each.kind for each in found.stalls} == {"stopped", "hint"}


def test_the_command_prints_a_narrow_report_or_json_and_refuses_what_makes_no_sense(episode, home):
    play(episode, *READY, "xyzzy " * 30, "answer 1 Ana, safe")

    def run(*more, folder=home):
        return CliRunner().invoke(playtest, [str(episode), "--saves", str(folder), *more])

    report = run().output
    assert "Wrong answers" in report and max(map(len, report.split("\n"))) < 80
    assert json.loads(run("--json").output)["refused"][0]["then"][0].endswith("by the safe.")
    assert "--runs is for bots" in run("--runs", "5").output
    assert isinstance(run(folder=home / "gone").exception, SoloError)


def test_a_typed_answer_that_the_game_took_is_not_listed_as_wrong(episode, home):
    session = play(episode, "1", "dial a number", "it is 555-0142")
    assert "left a bag" in words_of(session.transcript)
    assert debrief(load_show(episode), home).wrong == []
