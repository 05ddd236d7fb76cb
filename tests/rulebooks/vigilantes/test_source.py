"""The source's worked example and tables, and heroes as they are made, typed and grown."""

from collections import Counter

import pytest

from solo.dice.roller import Roller
from solo.library.heroes import hero_file, hero_from
from solo.problems import FileProblems
from solo.rulebooks import rulebook
from solo.rulebooks.vigilantes.origins import roll_origin, roll_powers, roll_quirk
from solo.rulebooks.vigilantes.powers import LISTS, defenses
from solo.rulebooks.vigilantes.sheet import fighter_of
from tests.support import Play, grown_text

BOOK = rulebook("vigilantes")
TABLE = [
    ("mutant", 1, 6, "F"),
    ("designed", 1, 4, "A"),
    ("sponsored", 1, 4, "A"),
    ("homemade", 1, 4, "B"),
    ("accidental scientific", 1, 3, "C"),
    ("supernatural", 1, 6, "D"),
    ("accidental supernatural", 1, 4, "E"),
    ("charismatic involvement", 0, 1, "F"),
    ("nonpowered adventurer", 2, 5, "G"),
    ("extraterrestrial", 1, 6, "F"),
]
SCORES = "strength: 13\nintelligence: 12\nconstitution: 8\ndexterity: 16\ncharisma: 10\n"
CAREER = """
# Career
rules: vigilantes
oracle: off

## Scene: Home
- Show off
  exposure: +5
  experience: 600
  train: strength
  go: Done

## Ending: Done
result: solved
"""


def loaded(*faces):
    return Roller(1, loaded=list(faces))


def made(lines):
    return hero_from(hero_file("Test", "vigilantes", SCORES + lines), "hero.md", "test")


def test_the_worked_example_comes_to_77():
    numbers = defenses("power weapon", ["heightened defense", "adaptation", "power weapon"])
    assert sorted(numbers) == [10, 13, 18, 18, 18]
    assert sum(numbers) == 77


def test_a_defender_with_more_than_five_defenses_uses_the_best():
    powers = ["adaptation", "armor", "force field", "speed", "flight", "power weapon"]
    assert defenses("power weapon", powers) == [6, 6, 10, 11, 15]


@pytest.mark.parametrize("face", range(1, 11))
def test_the_origin_table(face):
    origin, fewest, most, table = TABLE[face - 1]
    assert roll_origin(loaded(face), first_hero=False) == origin
    assert roll_origin(loaded(face, 2), first_hero=True) == (origin if face < 9 else "designed")
    rolls = [roll_powers(Roller(seed), origin) for seed in range(120)]
    assert {len(powers) for powers in rolls} == set(range(fewest, most + 1))
    for powers in rolls:
        for (power, amount), times in Counter(powers).items():
            assert power in LISTS[table]
            assert 2 <= amount <= 20 if amount else times == 1


@pytest.mark.parametrize(
    ("origin", "faces", "quirk"),
    [
        ("mutant", [30], "outcast"),
        ("mutant", [31], ""),
        ("nonpowered adventurer", [3], "elsewhere"),
        ("nonpowered adventurer", [4, 20], "government"),
        ("nonpowered adventurer", [4, 21], ""),
    ],
)
def test_quirks(origin, faces, quirk):
    assert roll_quirk(loaded(*faces), origin) == quirk


def test_one_charismatic_hero_in_twenty_has_a_power():
    assert [len(roll_powers(loaded(n), "charismatic involvement")) for n in (5, 6)] == [1, 0]


@pytest.mark.parametrize(
    ("lines", "charisma"),
    [
        ("origin: mutant\nquirk: outcast", 9),
        ("origin: supernatural", 12),
        ("origin: accidental supernatural", 11),
        ("origin: charismatic involvement\nidentity: public", 17),
        ("origin: homemade\nexperience: 2999", 10),
        ("origin: homemade\nexperience: 3000", 12),
        ("origin: mutant\npowers: heightened charisma +5, HEIGHTENED CHARISMA (5)", 20),
    ],
)
def test_charisma(lines, charisma):
    assert fighter_of(made(lines).sheet).charisma == charisma


def test_figured_statistics():
    hero = fighter_of(made("origin: mutant\nhit die: 4\npowers: flight").sheet)
    assert (hero.power_potential, hero.hit_points, hero.movement) == (49, 16, 15)
    assert (hero.damage("hand to hand"), hero.damage("hex")) == ("d6+3", "d12+2")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("origin: mutant\npowers: flihgt", 'Did you mean "flight"'),
        ("origin: mutant\npowers: heightened strength", "needs its 2d10"),
        ("origin: mutant\npowers: heightened strength +40", "out of range"),
        ("origin: mutant\ntraining: juggling", "not one of the choices"),
        ("origin: robot\nquirk: tall", "not one of the choices"),
        ("", 'needs a "origin:" line'),
    ],
)
def test_a_bad_sheet_is_explained(lines, said):
    with pytest.raises(FileProblems, match=said):
        made(lines)


def test_the_creator_drops_the_chosen_power_and_makes_a_readable_hero():
    drops = 0
    for seed in range(40):
        values = BOOK.random_hero(Roller(seed)) | {"drop": "1"}
        form = BOOK.form(values, seed)
        sheet = hero_from(hero_file("New", "vigilantes", form.text), "new.md", "new").sheet
        assert sheet.rated[0] == int(values["strength"])
        for row in (row for row in form.rows if row.key == "drop"):
            kept = [pick.label for pick in row.picks if pick.value != "1"]
            assert f"powers: {', '.join(kept)}\n" in form.text
            assert len(sheet.powers) == len(row.picks) - 1
            drops += 1
    assert drops > 10


@pytest.mark.parametrize("typed", ["experience: 10", "- **Experience:** 10", "EXPERIENCE = 10"])
def test_a_hero_grows_and_keeps_the_rest_of_the_file(typed):
    text = made(f"origin: mutant\n<!-- mine -->\nidentity: secret\n{typed}\n").text
    play = Play(CAREER, text).do("do:show-off", dice=[13])
    grown = grown_text(play)
    sheet = hero_from(grown, "hero.md", "test").sheet
    assert (sheet.experience, sheet.public, "<!-- mine -->" in grown) == (1110, True, True)
    assert (fighter_of(sheet).level, fighter_of(sheet).strength) == (2, 14)
    assert ("Level", "up to 2; level 3 at 3000") in play.state.story.ending.figures


@pytest.mark.parametrize(("added", "raised"), [(7, True), (8, False)])
def test_a_score_over_20_cannot_be_trained(added, raised):
    text = made(f"origin: mutant\npowers: heightened strength {added}").text
    play = Play(CAREER, text).do("do:show-off", dice=[20])
    assert bool(play.state.tally["raised"]) == raised
