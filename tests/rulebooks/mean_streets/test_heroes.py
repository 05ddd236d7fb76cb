import pytest

from solo.dice.roller import Roller
from solo.engine.ids import id_of
from solo.engine.turn import Turn
from solo.library.heroes import find_hero, hero_file, hero_from
from solo.problems import FileProblems
from solo.rulebooks.mean_streets.book import RULEBOOK
from solo.rulebooks.mean_streets.tally import rating
from solo.rulebooks.mean_streets.traits import ADVANTAGES, DISADVANTAGES, ROLLED, VEHICLES
from tests.rulebooks.mean_streets.stage import hero, loaded, running, scene
from tests.support import Play

ROOM = "# T\nhours: 9\noracle: off\n## Place: Room\nA room.\n## Place: Flat\nwarrant: 60\nA flat.\n"


def read(text):
    return hero_from(text, "hero.md", "hero")


def test_the_ready_made_heroes_cost_what_the_sample_sheets_do():
    names = ("dace", "thackeray", "calloway", "pulaski", "vane", "reyes", "tuesday")
    heroes = [find_hero(name) for name in names]
    assert [star.points for star in heroes] == [33, 22, 44, 16, 41, 46, 22]
    assert [star.id for star in heroes if star.note] == ["calloway", "vane", "reyes"]


def test_a_sheet_reads_the_same_however_it_is_typed():
    neat = hero(toughness=4, fast_talking=3, blond="yes")
    messy = (
        "\ufeff# Hero\r\n## Attributes\r\nTOUGHNESS - Rugged\r\n- Resourcefulness = 3\r\n"
        "Dress Sense\t3\r\ncoolness: 3 (Staid)\r\n## Skills\r\nFast Talking  -3\r\nBlond: 1\r\n"
    )
    assert read(messy).sheet == read(neat).sheet


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("driving: 7", "hero.md:6: Driving: 7 is out of range"),
        ("drivng: 3", 'hero.md:6: A sheet has no "drivng". Did you mean "driving"?'),
        ("bald: very", 'hero.md:6: Bald: "very" should be yes or no'),
        ("occupation: dentist", "hero.md:6: Occupation"),
        ("## Dog: Rex", 'hero.md:6: A hero file has no "Dog: Rex"'),
    ],
)
def test_a_mistake_is_named_with_its_line(line, said):
    with pytest.raises(FileProblems) as error:
        read(hero() + line)
    assert said in str(error.value)


def test_random_heroes_are_legal_and_read_back_at_their_price():
    for seed in range(40):
        form = RULEBOOK.form(RULEBOOK.random_hero(Roller(seed)), seed)
        star = read(hero_file("Kit", RULEBOOK.id, form.text))
        assert (form.problems, star.note) == ((), "")
        assert 32 <= star.points <= 37
        assert form.budget == f"{star.points} of 37 points"


def test_the_creator_keeps_the_budget_and_the_partner():
    values = {"partner": "Lou", "partner-fighting": "5", "mannerism-1": "hums, badly"}
    form = RULEBOOK.form(values, 0)
    sheet = read(hero_file("Kit", RULEBOOK.id, form.text)).sheet
    assert (sheet.partners[0].levels["fighting"], sheet.mannerisms) == (5, ("hums badly",))
    dear = RULEBOOK.form(dict.fromkeys(ROLLED, "5"), 0)
    assert "over the budget" in dear.problems[0]
    assert all(pick.value != "6" for row in dear.rows for pick in row.picks)


@pytest.mark.parametrize("trait", [*ADVANTAGES, *DISADVANTAGES])
def test_nothing_that_costs_points_is_inert(trait):
    def felt(**levels):
        star = hero(occupation="private eye", **{"other-contacts": 1} | levels)
        if trait in VEHICLES:
            return running(scene("chase", star, by=trait))["gap"]
        play = Play(loaded(ROOM), star)
        return [rating(Turn(play.game, play.state), name) for name in ROLLED]

    assert felt(**{trait: min(2, (ADVANTAGES | DISADVANTAGES)[trait])}) != felt()


def test_occupations_differ_in_badge_contacts_and_warrants():
    def standing(job, **levels):
        play = Play(loaded(ROOM), hero(occupation=job, **levels))
        turn = Turn(play.game, play.state)
        facts = (RULEBOOK.level(turn, name) for name in ("badge", "police-contacts"))
        return (*facts, RULEBOOK.warrant_minutes(turn, 60))

    assert standing("cop") == (1, 3, 60)
    assert standing("cop", rank=1) == (1, 3, 50)
    assert standing("undercover cop") == (0, 2, 75)
    assert standing("agent") == (1, 0, 45)
    assert standing("private eye") == (0, 0, 105)
    assert standing("private eye", police_contacts=1) == (0, 1, 90)


def test_mannerisms_and_partners_turn_up_in_the_story():
    star = hero(mannerism="chews matchsticks", partner={"running": 2})
    stories = [Play(loaded(ROOM), star, seed).do("clock").story for seed in range(20)]
    assert any("chews matchsticks" in story for story in stories)
    assert any("Pard" in story for story in stories)


def test_the_creators_partner_has_advantages_and_disadvantages():
    bought = {"car": "3", "other-contacts": "1", "overweight": "1"}
    values = {f"partner-{key}": value for key, value in (bought | {"source": "the bank"}).items()}
    form = RULEBOOK.form(values | {"partner": "Lou"}, 0)
    assert {*values} <= {row.key for row in form.rows}
    assert form.budget == "17 of 37 points; partner 20 of 37"
    [lou] = read(hero_file("Kit", RULEBOOK.id, form.text)).sheet.partners
    assert ({key: str(lou.levels[key]) for key in bought}, lou.source) == (bought, "the bank")


def test_a_partner_lends_a_car_and_a_cowardly_one_holds_fire():
    assert "Speed 5 " in scene("chase", hero(driving=2, partner={"car": 3}), by="car").text
    stars = [hero(partner={"shooting": 5, "coward": coward}) for coward in ("no", "yes")]
    turns = [Turn(play.game, play.state) for play in (scene("shootout", s) for s in stars)]
    offered = [[id_of(offer.action) for offer in turn.contest.offers(turn)] for turn in turns]
    assert ["partner" in ids for ids in offered] == [True, False]
