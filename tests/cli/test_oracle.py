import json

import pytest
from click.testing import CliRunner

from solo.cli.oracle import ask, roll, tables
from solo.dice.roller import Roller
from solo.library.oracle import shell_tables
from solo.oracle.draw import draw
from solo.problems import SoloError


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLO_HOME", str(tmp_path))
    (tmp_path / "oracle").mkdir()
    return tmp_path / "oracle"


def run(command, *args):
    return CliRunner().invoke(command, [str(arg) for arg in args])


def test_dice_repeat_with_a_seed():
    said = run(roll, "2d1", "+", "3").stdout
    assert said == "5  (2d1+3: 1 1)\n"
    rolls = [run(roll, "d1000", "--seed", seed).stdout for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_a_users_table_is_rolled_as_typed_beside_a_bad_file(folder):
    (folder / "bad.json").write_text("{")
    (folder / "mine.md").write_text("# My Hats\n- [bold]felt[/bold]")
    assert run(roll, "my", "hats").stdout == "[bold]felt[/bold]  (My Hats, d1: 1)\n"
    listing = run(tables)
    assert (listing.exit_code, "My Hats" in listing.stdout) == (0, True)
    assert "bad.json:1" in listing.stderr


@pytest.mark.parametrize(
    ("what", "cause"),
    [("1000000d1000000", "too much"), ("ouroboros", "includes itself"), ("zzz", "no table")],
)
def test_a_roll_that_cannot_be_made_says_why(folder, what, cause):
    (folder / "mine.md").write_text("# Ouroboros\n- tail\n- {table: ouroboros}")
    error = run(roll, what).exception
    assert isinstance(error, SoloError)
    assert cause in str(error)


def test_a_question_takes_its_odds_and_a_twist_its_words(folder):
    (folder / "twists.md").write_text("- The lights go out.")
    said = (run(ask, "Is it open? likely", "--seed", seed).stdout for seed in range(100))
    twisted = next(text for text in said if "7)" in text)
    assert "likely: yes on 1-70" in twisted
    assert twisted.endswith("Twist: The lights go out.\n")
    assert "yes on 1-12" in run(ask, "Is it?", "--odds", "long-shot").stdout


def test_an_open_question_gets_an_action_and_a_theme(folder):
    (folder / "mine.md").write_text("# Prompt actions\n- Pawn\n# Prompt themes\n- A tuba")
    assert run(ask, "Who is there?").stdout == "Action: Pawn. Theme: A tuba.  (open question)\n"


def test_a_roll_names_the_dice_that_it_drops():
    assert run(roll, "3d1kh2").stdout == "2  (3d1kh2: 1 1 1, dropping 1)\n"
    assert "not a dice roll" in str(run(roll, "3d6r1").exception)


def test_a_file_is_shown_with_true_odds_and_problems(tmp_path):
    file = tmp_path / "mood.csv"
    file.write_text("2d6,Mood\n2-6,Sour\n8-12,Sweet\n")
    shown = run(tables, file)
    assert shown.stdout == "mood  (2d6, 2 rows)\n   2-6   50.0%  Sour\n  8-12   50.0%  Sweet\n"
    assert "mood.csv:3: warning" in shown.stderr
    [table] = json.loads(run(tables, file, "--json").stdout)
    assert (table["name"], table["dice"]) == ("mood", "2d6")
    assert table["rows"][0] == {"low": 2, "high": 6, "text": "Sour", "odds": 0.5}


@pytest.mark.parametrize("name", ["tips", "tips.md", "barman", "Barman's"])
def test_a_table_goes_by_its_file_or_part_of_its_name(folder, name):
    (folder / "tips.md").write_text("# Barman's tips\n- A matchbook")
    assert run(roll, name).stdout == "A matchbook  (Barman's tips, d1: 1)\n"
    with pytest.raises(SoloError, match='Did you mean "Barman\'s tips"'):
        draw(shell_tables()[0], name, Roller(1))


def test_a_name_that_fits_two_tables_is_not_guessed_at(folder):
    (folder / "bar.md").write_text("# Barman's tips\n- a\n# Barman's moods\n- b")
    said = str(run(roll, "barman").exception)
    assert """Did you mean "Barman's tips" or "Barman's moods"?""" in said
