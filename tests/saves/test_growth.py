"""What the epilogue announces is what the hero's file holds."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.library.heroes import find_hero
from solo.rulebooks import REGISTRY, rulebook
from solo.saves.store import Store
from solo.session.session import Session
from tests.saves.games import begin, choose, saved, tamper

RELEASED = Path(__file__).parent.parent / "released" / "0.1.0" / "saves"
JOB = """
# Job
rules: {}
oracle: off

## Scene: Door
- Win
  go: Won
- Lose
  go: Lost

## Ending: Won
result: solved

## Ending: Lost
result: failed
"""
# What a win and a loss earn.
EARNS = {"stray-bullet": (3, 2), "vigilantes": (500, 0)}


class Career:
    def __init__(self, rules, folder):
        self.episode, self.file = JOB.format(rules), folder / "sam.md"
        self.win, self.loss = EARNS[rules]
        self.shipped = find_hero(rulebook(rules).default_hero)
        self.file.write_text(self.shipped.text, "utf-8")
        self.start = self.shipped.sheet.experience

    def begin(self):
        return begin(self.episode, str(self.file))

    def gained(self, hero=None):
        return find_hero(hero or str(self.file)).sheet.experience - self.start


@pytest.fixture(params=EARNS)
def sam(request, tmp_path):
    return Career(request.param, tmp_path)


def test_every_rulebook_with_growth_is_tested_here():
    books = [rulebook(rules) for rules in REGISTRY]
    assert {b.id for b in books if b.record(find_hero(b.default_hero).sheet)} == {*EARNS}


def test_a_hero_given_by_path_grows_in_that_file(sam, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("job.md").write_text(sam.episode)
    for _ in range(3):
        CliRunner().invoke(solo, ["play", "job.md", "--hero", "sam.md", "--seed", "1"], "win\n")
    assert sam.gained() == 3 * sam.win
    assert not (home / "heroes").exists()


def test_games_begun_together_both_count(sam):
    with begin(sam.episode) as first, begin(sam.episode) as second:
        assert choose(first, "Win")[-1].kind == "ending"
        assert f"experience {sam.start + 2 * sam.win}" in choose(second, "Win")[-1].text
    assert sam.gained(sam.shipped.id) == 2 * sam.win


def test_a_game_counts_once_by_its_latest_ending(sam):
    with sam.begin() as session:
        early = Session.take_over(session.path, 0)
        for label, gain in (("Lose", sam.loss), ("Win", sam.win), ("Win", sam.win)):
            session.undo()
            assert choose(session, label)[-1].kind == "ending"
            assert sam.gained() == gain
    with early:
        choose(early, "Lose")
    Session.resume(session.path).close()
    Session.take_over(session.path, 1).close()
    assert sam.gained() == sam.loss


def test_a_kill_between_the_hero_and_the_save_counts_once(sam):
    with sam.begin() as session:
        before = session.path.read_bytes()
        choose(session, "Win")
    session.path.write_bytes(before)
    with Session.resume(session.path) as again:
        choose(again, "Win")
    assert sam.gained() == sam.win


def test_a_game_counts_once_after_its_note_is_deleted(sam):
    with sam.begin() as session:
        choose(session, "Win")
        sam.file.write_text(sam.file.read_text("utf-8").partition("<!-- game")[0], "utf-8")
        session.undo()
        choose(session, "Win")
    assert sam.gained() == sam.win


@pytest.mark.parametrize(
    "layout",
    [
        "{}\nexperience: 40\n\n## Gear\n- A lucky coin\n",
        "{}\n- **Experience:** 40\n\n## Experience\n- A lucky coin\n",
        "{}\nexperience: 40\n\nExperience has taught me to trust one thing. A lucky coin.\n",
        "---\nexperience: 40\ntags: A lucky coin\n---\n{}",
        "{}\n| Experience | 40 |\n\nA lucky coin is all that is left.\n",
    ],
)
def test_an_edit_made_during_the_game_is_kept_and_added_to(sam, layout):
    lines = (line for line in sam.shipped.text.splitlines(True) if "experience:" not in line)
    with sam.begin() as session:
        sam.file.write_text(layout.format("".join(lines)), "utf-8")
        choose(session, "Win")
    assert sam.start + sam.gained() == 40 + sam.win
    assert "A lucky coin" in sam.file.read_text("utf-8")


@pytest.mark.parametrize("text", [None, "# Half rewritten\nrules: x", find_hero("calloway").text])
def test_a_file_that_is_no_longer_the_hero_is_left_until_it_is_put_right(sam, text, home):
    with sam.begin() as session:
        sam.file.write_text(text, "utf-8") if text else sam.file.unlink()
        assert "could not be saved" in choose(session, "Win")[-1].text
    assert (sam.file.read_text("utf-8") if sam.file.exists() else None) == text
    sam.file.write_text(sam.shipped.text, "utf-8")
    for _ in range(2):
        Session.resume(session.path).close()
    assert sam.gained() == sam.win


def test_an_own_copy_stays_deleted(sam, home):
    saved("Win", episode=sam.episode)
    with begin(sam.episode) as session:
        shutil.rmtree(home / "heroes")
        choose(session, "Win")
    assert not (home / "heroes").exists()


def test_an_id_in_a_save_never_leads_outside_the_heroes_folder(sam, home):
    path = saved(episode=sam.episode)
    tamper(path, lambda tables: tables["setup"]["1"].update(hero="../stray"))
    with Session.resume(path) as session:
        choose(session, "Win")
    assert not list(home.rglob("*.md"))


def test_what_is_undone_is_not_spent_or_learned(tmp_path):
    sam = Career("stray-bullet", tmp_path)
    saved("Win", episode=sam.episode, hero=str(sam.file))
    with begin(sam.episode.replace("Scene: Door", "Place: Door"), str(sam.file)) as session:
        choose(session, "Build on what", "Pistol", "Win")
        assert (sam.gained(), find_hero(str(sam.file)).sheet.raised) == (5, ("pistol",))
        assert session.undo() and session.undo()
        choose(session, "Win")
    assert (sam.gained(), find_hero(str(sam.file)).sheet.raised) == (6, ())


@pytest.mark.parametrize("rules", EARNS)
def test_a_game_that_an_earlier_version_counted_is_not_counted_again(rules, home, tmp_path):
    path = Path(shutil.copy(RELEASED / f"{rules}-finished.json", tmp_path))
    assert Store(path).card().advanced
    with Session.resume(path) as session:
        moves = list(session.moves)
        session.undo()
        for move in moves[len(session.moves) :]:
            session.play(session.read(move))
        assert session.view.ending
    hero = session.game.hero
    assert find_hero(hero.id).sheet.experience == hero.sheet.experience
