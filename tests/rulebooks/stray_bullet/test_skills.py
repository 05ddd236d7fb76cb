"""The whole list of skills, and those that a player makes up."""

import pytest
from icepool import d6

from solo.commands.controller import Controller
from solo.library.heroes import hero_file, hero_from
from solo.problems import FileProblems
from solo.rulebooks import rulebook
from solo.rulebooks.stray_bullet.traits import TRAITS
from solo.session.session import Session
from tests.support import Play, grown_text, load

BOOK = rulebook("stray-bullet")
ATTRIBUTES = "toughness: 3\nresourcefulness: 3\ndress sense: 3\ncoolness: 3\n"
EPISODE = """
# Test
rules: stray-bullet
oracle: off
hours: 10
## Cast: Thug
## Place: Lobby
- Open the door
  roll: intrusion
  success: In.
  failure: Out.
- Punch
  go: Punching
- Finish
  go: Done
## Fight: Punching
foe: Thug
## Ending: Done
result: solved
"""


def sheet(lines):
    return hero_file("Dana", BOOK.id, "".join(f"{t}: 2D\n" for t in TRAITS) + f"\n{lines}\n")


def read(lines):
    return hero_from(sheet(lines), "dana.md", "dana")


def game(lines):
    return Play(EPISODE, sheet(lines)).do("clock")


def fight(lines):
    """The hero goes first, against a foe who means to swing."""
    return game(lines).do("do:punch", dice=[1, 1, 3, 3, 1])


def test_martial_arts_strikes_and_defends_when_it_is_the_higher_skill():
    trained, plain = fight("martial arts: 2D\ndodge: 1D"), fight("brawl: 2D\ndodge: 2D")
    assert trained.option("strike").trait == "Dexterity + Martial Arts"
    assert trained.option("strike").odds == pytest.approx(float((4 @ d6 > 3 @ d6).mean()))
    assert trained.option("cover").note == plain.option("cover").note
    assert trained.option("cover").note != fight("dodge: 1D").option("cover").note


def test_melee_swings_a_club():
    play = fight("melee: 1D").do("club", dice=[6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1])
    assert "Thug loses 3 hit points" in play.text


@pytest.mark.parametrize(
    ("lines", "name", "like"),
    [
        ("juggling: 1D+1", "Juggling", ""),
        ("Juggling 1D+1", "Juggling", ""),
        ("- **Knife Throwing**: 1d+1 (like Pistol)", "Knife Throwing", "pistol"),
        ("## Skills\n- Juggling: 1D+1, with dexterity", "Juggling", "dexterity"),
        ("Skills: Juggling 1D+1", "Juggling", ""),
        ("| Skill | Dice |\n|---|---|\n| Juggling | 1D+1 |", "Juggling", ""),
        ("darts: 1D+1, like martial arts", "Darts", "martial-arts"),
        ("History: 1D+1", "History", ""),
        ("language: Spanish 1D+1", "Language (Spanish)", "language"),
        ("Science (chemistry): 1D+1", "Science (chemistry)", "science"),
    ],
)
def test_a_made_up_skill_is_read_and_paid_for(lines, name, like):
    hero = read(lines)
    assert [(skill.name, skill.like) for skill in hero.sheet.own.values()] == [(name, like)]
    assert hero.points == read("").points + 2


@pytest.mark.parametrize("lines", ["## Gear\n- Knife: 2D", "## Background\nLanguage: English"])
def test_the_players_notes_are_not_skills(lines):
    hero = read(lines)
    assert not hero.sheet.own and hero.own_parts


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("pistl: 1D", '"pistol"'),
        ("Driving: 2D", '"drive"'),
        ("marital arts: 1D", '"martial arts"'),
        ("Skills: Dodge 1D, Stelth 1D", '"stealth"'),
        ("juggling: 1D, like atheltics", '"athletics"'),
        ("juggling: 1D+3", "not a dice code"),
        ("juggling: 1D\njuggling: 2D", "twice"),
        ("juggling: 1D\nraised: jugling", '"juggling"'),
    ],
)
def test_a_slip_is_still_caught(lines, said):
    with pytest.raises(FileProblems) as caught:
        read(lines)
    (problem,) = caught.value.problems
    assert said in str(problem) and problem.line >= 12


def test_the_creator_sells_one_and_refuses_a_name_that_is_taken():
    values = {"own-1": "Safecracking", "own-1-level": "4", "own-1-like": "intrusion"}
    form = BOOK.form(values | {"martial-arts": "1"}, 1)
    made = hero_from(hero_file("Dana", BOOK.id, form.text), "dana.md", "dana").sheet
    assert made.steps("safecracking") == 4 and made.own["safecracking"].like == "intrusion"
    assert "skills and gear 5 of 20" in form.budget and not form.problems
    for name in ("Pistol", "gun", "safecracking", "Wounds care", "a: b", "7"):
        assert BOOK.form(values | {"own-2": name}, 1).problems


def test_it_is_another_way_to_make_a_check_that_it_is_like():
    play = game("safecracking: 1D, like intrusion")
    way = play.option("do:open-the-door~own-safecracking")
    assert way.odds == pytest.approx(float((3 @ d6 >= 8).mean()))
    assert "In." in play.do(way.id, dice=[3, 3, 2]).text


def test_it_can_be_tried_by_name():
    with Session.begin(load(EPISODE), read("juggling: 1D, with dexterity"), 1) as session:
        controller = Controller(session)
        for line in ("1", "try juggling"):
            assert not controller.type(line).error
        assert [e.throw.trait for e in session.transcript if e.throw] == ["Dexterity + Juggling 3D"]


def test_it_grows():
    play = game("knife throwing: 1D\nexperience: 1").do("train", "knife-throwing").do("do:finish")
    assert hero_from(grown_text(play), "dana.md", "dana").sheet.steps("knife-throwing") == 2


def test_it_is_in_the_list_of_what_a_try_takes():
    play = game("juggling: 1D, with dexterity").do("try", text="catching the vase")
    assert play.option("pick:juggling").odds == pytest.approx(float((3 @ d6 >= 8).mean()))
    assert "Dexterity + Juggling" in play.do("pick:juggling").text


@pytest.mark.parametrize(
    ("rules", "name", "hero"),
    [
        ("stray-bullet", "pilot", sheet("pilot: 2D")),
        ("mean-streets", "armed", "# Dana\noccupation: cop\nweapon: knife\n" + ATTRIBUTES),
    ],
)
def test_a_flag_wins_over_a_newer_word_even_before_it_is_set(rules, name, hero):
    text = f"# T\nrules: {rules}\n## Place: Field\n- Fly\n  if: {name}\n  Up.\n- Hire\n  Done.\n"
    assert "do:fly" in Play(text, hero).ids
    play = Play(f"{text}  set: {name}\n", hero)
    assert "do:fly" not in play.ids and "do:fly" in play.do("do:hire").ids
