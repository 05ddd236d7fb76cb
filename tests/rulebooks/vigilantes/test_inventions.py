import pytest

from solo.library.heroes import hero_file, hero_from
from tests.support import Play, grown_text

EPISODE = """
# Test
rules: vigilantes
oracle: off
hours: 10
## Cast: Rex
## Place: Garage
- Fight
  go: Duel
- Finish
  go: Done
## Battle: Duel
foes: Rex
costume: yes
## Ending: Done
result: solved
"""


def game(origin="mutant", intelligence=14, more=""):
    lines = "strength: 10\nconstitution: 10\ndexterity: 10\ncharisma: 10\npowers: armor\n"
    lines += f"origin: {origin}\nintelligence: {intelligence}\n{more}"
    return Play(EPISODE, hero_file("Gizmo", "vigilantes", lines)).do("clock")


def can_invent(play):
    return "invent" in [option.id for option in play.menu.playable]


@pytest.mark.parametrize(
    ("hero", "able"),
    [
        (("mutant", 12), False),
        (("mutant", 13), True),
        (("homemade", 8), True),
        (("mutant", 14, "inventions: jet pack"), False),
        (("mutant", 14, "inventions: jet pack\nexperience: 1000"), True),
        (("homemade", 14, "inventions: jet pack"), True),
    ],
)
def test_who_can_invent(hero, able):
    assert can_invent(game(*hero)) == able


def test_a_failure_eases_the_next_try():
    play = game().do("invent", "jet-pack", dice=[11]).do("invent")
    assert play.option("pick:jet-pack").odds == 14 / 20
    assert "pick:plated-suit" not in play.ids


def test_an_invention_works_at_once_and_is_kept():
    play = game("homemade").do("invent", "ray-pistol", dice=[14])
    assert not can_invent(play) and play.state.clock.now == 45
    grown = grown_text(play.do("do:finish"))
    assert hero_from(grown, "gizmo.md", "gizmo").sheet.inventions == ("ray pistol",)
    for armed in (game().do("invent", "ray-pistol", dice=[1]), Play(EPISODE, grown).do("clock")):
        assert "power-power-weapon" in armed.do("do:fight").ids
