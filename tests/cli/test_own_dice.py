import pytest

from solo.library.settings import Settings
from tests.cli.test_play import objects, run

YARD = """\
# The Yard
rules: {rules}
oracle: off

## Scene: The Gate
The gate is high.
{opening}
- Climb it
  roll: {trait}
  success: Over you go.
  failure: Down you come.
- Go home
  go: Home

## Ending: Home
result: solved
You go home.
"""


@pytest.fixture
def yard(tmp_path):
    def play(*lines, flags=("--own-dice", "--json"), rules="mean-streets", opening=""):
        trait = {"mean-streets": "toughness", "noir": "vigor"}[rules]
        path = tmp_path / "yard.md"
        path.write_text(YARD.format(rules=rules, trait=trait, opening=opening), "utf-8")
        result = run("play", str(path), "--seed", "1", *flags, lines=lines)
        assert result.exit_code == 0, result.output
        return objects(result) if "--json" in flags else result.stdout

    return play


def resumed(save, *lines, flags=()):
    return objects(run("resume", save, "--json", *flags, lines=lines))


def figures(line):
    return dict(line["ending"]["figures"])


def throws(line):
    return [event["throw"] for event in line["events"] if "throw" in event]


def test_a_roll_is_asked_for_until_a_face_that_can_be_is_given(yard):
    start, asked, seven, word, made, end = yard("climb it", "7", "go home", "1", "go home")
    assert [line["dice"] for line in (start, asked, seven, word, made)] == [
        None,
        *["1d6"] * 3,
        None,
    ]
    assert "Toughness" in asked["prompt"] and "or less" in asked["prompt"]
    assert "cannot show 7" in seven["error"] and "dice come first" in word["error"]
    assert (asked["moves"], made["moves"]) == (0, 1)
    assert "rolled 1 (own dice). Success." in made["text"] and "Climb it" not in made["text"]
    assert figures(end)["Dice"] == "your own for 1 of 1 open roll"
    for command in (("replay", "--plain"), ("export", "--format", "lonelog")):
        assert "own dice" in run(*command, end["save"]).stdout


@pytest.mark.parametrize("line", ["", "game-rolls", "rest", "own dice off"])
def test_the_game_rolls_what_it_would_have_rolled(yard, line):
    *_, made, end = yard("climb it", line, "go home")
    assert throws(made) == throws(yard("climb it", flags=["--json"])[-1]) != []
    assert "Dice" not in figures(end)


@pytest.mark.parametrize("line", ["back", "undo"])
def test_backing_out_counts_as_an_undo(yard, line):
    start, _, back = yard("climb it", line)
    assert back["dice"] is None and back["options"] == start["options"]
    assert figures(resumed(back["save"], "go home")[-1])["Undos"] == "1"


def test_an_ace_is_asked_for_and_quitting_keeps_the_faces_so_far(yard):
    asked = yard("climb it", rules="noir")[-1]
    *_, aced, left = resumed(asked["save"], "1 6", "quit")
    assert aced["dice"] == left["dice"] == "1d6" and "aced" in aced["prompt"]
    for flags in (("--from", "0"), ()):
        again, made = resumed(asked["save"], "3", flags=flags)
        assert again["prompt"] == aced["prompt"] and "Climb it" in again["text"]
        assert [(throw["faces"], throw["own"]) for throw in throws(made)] == [([1, 9], True)]


def test_a_roll_in_the_opening_scene_is_asked_for_and_a_secret_one_is_not(yard):
    opening = "notice: A pin.\nroll: coolness\n  success: Calm.\n  failure: Jumpy.\n"
    start, made, undone, again = yard("1", "undo", "1", opening=opening)
    assert start["dice"] == again["dice"] == "1d6" and "The gate is high." in start["text"]
    assert "Coolness" in start["prompt"] and "Calm." in made["text"] and made["dice"] is None
    assert [option["label"] for option in undone["options"]] == ["Begin"]


def test_the_setting_applies_unless_the_game_has_been_told_otherwise(yard):
    Settings(own_dice=True).save()
    assert yard("climb it", flags=["--json"])[-1]["dice"] == "1d6"
    (start,) = yard(flags=["--json", "--no-own-dice"])
    assert resumed(start["save"], "climb it")[-1]["dice"] is None
    assert resumed(start["save"], "undo", "climb it", flags=["--own-dice"])[-1]["dice"] == "1d6"


def test_off_the_script(yard):
    lines = ("own dice", "roll 2d6", "roll 2d6+1 = 3 5", "try to whistle", "coolness", "1")
    *_, games, own, _, asked, tried = yard(*lines, flags=["--json"])
    assert games["dice"] is None and "own" not in throws(games)[0]
    assert "rolled 3 5 (own dice). Total 9." in own["text"]
    assert asked["dice"] == "1d6" and throws(tried)[0]["own"] and tried["prompt"] == ""


def test_plain_lines_ask_again_after_a_slip(yard):
    said = yard("climb it then go home", "9", "notes", "1", flags=["--own-dice"])
    assert said.count("Roll 1d6 for Toughness") == 3 and '"go home" was not done' in said
    assert "Over you go." in said
