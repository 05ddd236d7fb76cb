import random
import shutil
from functools import cache

import pytest
from click.testing import CliRunner

from solo.cli.check import check
from solo.commands.walks.playing import play_walk
from solo.commands.watch import WatchController
from solo.library.episodes import find_episode
from solo.library.shows import load_show, show_from
from solo.saves.places import rerun_paths
from tests.support import bakery, words_of

DOCKS = """\
# Docks
clock: 9:00 pm
hours: 4
## Scene: Gate
A gate, and a guard.
- Talk your way in
  roll: fast talking
  success: He waves you through.
    set: welcome
  failure: He whistles.
    count: heat +1
- Climb the fence
  roll: running
  success: You clear it.
    clue: The manifest
  failure: Your trousers stay.
- Go in
  go: Shed
## Scene: Shed
setting: indoors
Crates. {if heat > 2 or welcome: Somebody follows.}
- Open a crate
  go: Found
## Ending: Found
result: solved
Bananas.
## Event: A cat
moment: indoors
set: scratched
A cat objects.
"""

BY_HAND = """\
# The quick way
seed: 4

look in the cellar
  expect: has Sooty apron and not has the locked shop
  told: black with coal
look at the doors then read the order book
dial 555-0142
  expect: has the call
go to the flat
  at: The Flat
  time: 7:30 am
ask where she was
Answer: Who was here after closing? > Ana Roth > hatch
  expect: has The baker came back
/time 12:45 pm
  expect: after noon
Let the case go
  result: failed
"""


@cache
def draft(text):
    return show_from(text, "draft.md", "draft")


@pytest.fixture
def walk(tmp_path):
    def walk(episode, text=None):
        if text is not None:
            (tmp_path / "a.walk").write_bytes(text.encode())
        return play_walk(draft(episode), tmp_path / "a.walk")

    return walk


def watch(tmp_path, episode, seed=1):
    (path := tmp_path / "draft.md").write_text(episode, "utf-8")
    return WatchController(path, load_show(path), None, seed)


def test_a_walk_written_from_nothing_plays_however_it_was_saved(walk):
    assert walk(bakery(), BY_HAND) == ([], 8)
    untidy = "\ufeff" + BY_HAND.upper().replace("  ", "\t").replace("\n", "\r\n\r\n")
    assert walk(bakery(), untidy.replace("BLACK WITH COAL", "“black with coal”")) == ([], 8)


@pytest.mark.parametrize(
    ("edit", "line", "said"),
    [
        (("  clue: Sooty apron", "  Rats."), 5, "draft.md:100) is not in the notebook"),
        (("black with coal", "black with soot"), 6, "the nearest is \"Sooty apron A baker's"),
        (("about: Ana\n", "about: Ana\ntakes: 45\n"), 12, "to be 7:30 am, but it is 7:45 am"),
        (("about: Ana\n", "about: Ana\nopens: never\n"), 10, "has not opened"),
        (("- Look in the cellar\n", "- Look in the cellar\n  if: never\n"), 4, "draft.md:"),
        (("[coal chute | hatch]", "[coal chute]"), 15, "is not in the notebook"),
    ],
)
def test_the_first_difference_is_told_at_its_line(walk, edit, line, said):
    (problem,), _ = walk(bakery(*edit), BY_HAND)
    assert problem.file.endswith("a.walk") and problem.line == line and not problem.warning
    assert said in str(problem)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 0, "has no moves"),
        ("seed: many\ngo in", 1, "not a whole number"),
        ("cut: Hers\ngo in", 1, "no such cut"),
        ("hero: nobody\ngo in", 1, "nobody"),
        ("go in\nseed: 2", 2, "above the first move"),
        ("go in\nexpct: welcome", 2, 'Did you mean "expect:"?'),
        ("go in\nexpect: welcom", 2, 'Did you mean "welcome"?'),
        ("go in\nexpect: has the manfest", 2, 'Did you mean "The manifest"?'),
        ("go in\nexpect: heat > 0", 2, '"heat" is 0 ('),
        ("go in\nevent: A kat", 2, 'Did you mean "A cat"?'),
        ("climb the fence\nevent: A cat", 2, "cannot come here"),
        ("climb the fence\nroll: maybe", 2, "how the roll goes"),
        ("climb the fence\nroll: driving fails", 2, "warning: No such roll"),
        ("climb the fence\nClimb the fence", 2, "used already"),
        ("talk your way in\nroll: fails\ngo in", 3, '"Let it ride"'),
        ("examine the guard", 1, "cannot be played"),
        ("go in\nresult: solved", 2, 'the game goes on, at "Shed"'),
        ("go in\nopen a crate\ngo in", 3, "has ended"),
        ("/peek", 1, "A walk can use"),
    ],
)
def test_a_walk_that_makes_no_sense_says_why(walk, text, line, said):
    (problem,), _ = walk(DOCKS, text)
    assert problem.line == line and said in str(problem)


@pytest.mark.parametrize("seed", (0, 3))
def test_rolls_pass_and_events_stay_away_unless_the_walk_says_otherwise(walk, seed):
    lucky = "talk your way in\nclimb the fence\ngo in\nexpect: welcome and not scratched"
    assert walk(DOCKS, f"seed: {seed}\n{lucky}") == ([], 3)
    unlucky = "talk your way in\nroll: fails\nlet it ride\ntold: whistles\ngo in\nevent: a cat"
    assert walk(DOCKS, f"seed: {seed}\n{unlucky}\ntold: objects") == ([], 3)


@pytest.mark.parametrize("seed", (0, 3))
def test_a_kept_walk_outlasts_new_prose_options_and_rolls_but_not_a_lost_clue(tmp_path, walk, seed):
    controller = watch(tmp_path, DOCKS, seed)
    controller.type("1 then talk your way in")
    if failed := controller.session.state.story.failed:
        controller.type("let it ride")
    for line in ("/force pass", "climb the fence", "/set heat 3", "go in"):
        assert not controller.type(line).error
    assert not controller.type(f"/keep {tmp_path / 'a.walk'}").error
    added = "- Whistle\n- Talk your way in\n  roll: driving secret\n  failure: go: Found\n"
    edited = DOCKS.replace("- Talk your way in\n", added).replace("Crates.", "Boxes.")
    assert walk(edited) == ([], 7 if failed else 6)
    (problem,), moves = walk(
        DOCKS.replace("    clue: The manifest\n", "") + "## Clue: The manifest"
    )
    assert moves == (5 if failed else 4) and "is not in the notebook" in problem.message


def test_a_kept_game_of_the_pilot_plays_again_with_its_contests_and_events(tmp_path):
    path, dice = find_episode("pilot"), random.Random(2)
    controller = WatchController(path, loaded := load_show(path), None, 2)
    contest = next(s for s in controller.session.game.episode.scenes.values() if s.kind == "chase")
    for step in range(150):
        if step == 60:
            controller.type(f"/jump {contest.name}")
        if options := [o for o in controller.menu.options if o.id not in ("let-go", "accuse")]:
            controller.take(dice.choice(options).step)
    controller.type(f"/keep {tmp_path / 'a.walk'}")
    assert "  dice: " in (tmp_path / "a.walk").read_text("utf-8")
    assert play_walk(loaded, tmp_path / "a.walk") == ([], len(controller.session.moves))


def test_keep_replaces_a_file_only_when_forced_and_never_the_episode(tmp_path):
    controller, kept = watch(tmp_path, DOCKS), tmp_path / "my route.walk"
    controller.type("1")
    kept.write_text("mine")
    assert "already there" in controller.type(f'/keep "{kept}"').error
    assert kept.read_text() == "mine" and "Name the file" in controller.type("/keep").error
    assert "1 move in" in words_of(controller.type(f'/keep "{kept}" --force').events)
    assert "is the episode" in controller.type(f"/keep {tmp_path / 'draft.md'} --force").error
    save = shutil.copy(rerun_paths()[0], tmp_path)
    assert "is a saved game" in controller.type(f"/keep {save} --force").error


def test_time_and_set_change_the_game_and_replay_after_an_edit(tmp_path):
    controller = watch(tmp_path, DOCKS)
    for line in ("1", "/time 11:30 pm", "/time +40", "/set heat 2", "/set Heat +1", "/set welcome"):
        assert not controller.type(line).error
    (tmp_path / "draft.md").write_text(DOCKS.replace("Crates", "Boxes"))
    controller.poll()
    assert controller.view.clock.time == "12:10 am"
    assert controller.session.state.story.levels == {"heat": 3, "welcome": 1}
    controller.type("/time 10 pm")
    controller.type("/set welcome off")
    assert controller.view.clock.time == "10:00 pm"
    assert controller.session.state.story.levels["welcome"] == 0
    assert "runs from 9:00 pm to 1:00 am" in controller.type("/time 8 pm").error
    assert "not a time of day" in controller.type("/time soon").error
    assert 'Did you mean "heat"?' in controller.type("/set haet 2").error
    assert "/time 2:30 pm" in controller.type("/time").error


def test_check_plays_each_walk_and_fails_if_one_differs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (("e.md", DOCKS), ("good", "go in\nat: Shed"), ("bad", "go in\nat: Gate")):
        (tmp_path / name).write_text(text)
    assert CliRunner().invoke(check, ["e.md", "--walk", "good"]).exit_code == 0
    result = CliRunner().invoke(check, ["e.md", "--walk", "bad", "--walk", "gone"])
    assert result.exit_code == 1 and "gone: The file cannot be read" in result.output
    assert 'bad:2: Expected to be at "Gate", but the hero is at "Shed" (e.md:19).' in result.output
    assert CliRunner().invoke(check, ["--walk", "good"]).exit_code == 2
