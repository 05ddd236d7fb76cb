import pytest

from solo.library.heroes import find_hero, hero_from
from solo.problems import FileProblems
from tests.rulebooks.mean_streets.stage import hero

LIKE_THE_BOOK = """\
Marge O'Dell - Private Eye
  Toughness       - Rugged
  Resourcefulness - Cunning
  Dress Sense     - Scruffy
  Coolness        - Easily Excited

  Advantages
      Blond
      Car -2
      Contacts (Street) -2 - Benny (NPC)
      Contacts (Other) -2 Parking Authority
      Rank - Senior Warden
  Disadvantages
      Absent Minded
  Skills
    Fast Talking  -5
  Mannerisms
      Hums hymns, badly
      Running late
"""


def read(text):
    return hero_from(text, "hero.md", "hero")


def test_a_sheet_laid_out_like_the_books():
    star = read(LIKE_THE_BOOK)
    expected = hero(
        occupation="private eye", toughness=4, resourcefulness=4, dress_sense=1, coolness=2,
        blond=1, car=2, street_contacts=2, other_contacts=2, rank=1, absent_minded=1,
        fast_talking=5,
    )  # fmt: skip
    assert star.sheet.levels == read(expected).sheet.levels
    assert (star.name, star.sheet.occupation, star.blurb) == ("Marge O'Dell", "private eye", "")
    assert star.sheet.source == "Parking Authority"
    assert star.sheet.mannerisms == ("Hums hymns, badly", "Running late")


@pytest.mark.parametrize(
    "text",
    [
        "Disadvantages: overweight, short sighted\nAdvantages: Car 2 (old, green), "
        "Contacts (Street) 2\nSkills: Running 3\nMannerisms: hums; winks",
        "Disadvantages:\n- Overweight\n- Shortsighted\n\nAdvantages:\n\n* Car: 2 (old Buick)\n"
        "* Contacts (street): two\nMannerisms:\nhums\nwinks\nRunning 3",
        "## Disadvantages\noverweight and short-sighted\n## Mannerisms:\n\n- hums\n- winks\n"
        "## Skills\nRunning (3)\n## Advantages\nCar 2, Street Contacts 2",
        "**Advantages:** none\nOverweight\nShort sighted\nCar   2\nStreet contacts = 2\n"
        "Running\t3\nMannerism: hums\nMannerism: winks\nPartner: none",
    ],
)
def test_headings_and_lists(text):
    neat = hero(overweight=1, short_sighted=1, car=2, street_contacts=2, running=3)
    star = read(f"{hero()}{text}\n\nNever forgets a bumper.")
    assert star.sheet.levels == read(neat).sheet.levels
    assert star.sheet.mannerisms == ("hums", "winks")
    assert star.blurb == "Never forgets a bumper."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Car: old Buick", '6: Car: "old Buick" is not a level. Use 1 to 4, as in "Car: 2 (old'),
        ("Car: 2 or 3", '6: Car: "2 or 3" is not a whole number'),
        ("Disadvantages: bald, overwieght", '6: A sheet has no "overwieght". Did you mean "overw'),
        ("Disadvantages\n  Drinks", '7: A sheet has no "drinks"'),
        ("Skills: Running", "6: Running: It has no value"),
        ("Drivng 3", '6: A sheet has no "drivng". Did you mean "driving"?'),
        ("Advantages\n  Partner - Lou", "7: A partner needs a sheet of their own. End the file"),
    ],
)
def test_what_cannot_be_read_is_named(text, said):
    with pytest.raises(FileProblems) as error:
        read(hero() + text)
    assert f"hero.md:{said}" in str(error.value)


def test_a_partners_headings_and_occupation():
    text = hero(occupation="agent", partner={"running": 2}) + "### Disadvantages\nBald"
    [partner] = read(text).sheet.partners
    assert (partner.occupation, partner.levels["bald"]) == ("agent", 1)


def test_another_rulebooks_list_may_stand_below_its_heading():
    star = find_hero("brannock")
    bare = "\n".join(line for line in star.text.split("\n") if not line.startswith("edges"))
    assert read(bare + "\n## Edges\n- Hard-boiled\n- Well-known").sheet == star.sheet
