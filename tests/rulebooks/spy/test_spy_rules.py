"""The source's worked examples, the house tables, and the odds against icepool."""

import pytest
from icepool import d100, lowest

from solo.dice.roller import Roller
from solo.library.heroes import all_heroes, hero_file, hero_from
from solo.problems import FileProblems
from solo.rulebooks import rulebook
from solo.rulebooks.spy import tables
from solo.rulebooks.spy.rolls import Aim
from solo.rulebooks.spy.sheet import BUDGET
from solo.text import percent
from tests.support import Play, foe_field, load

# The foe's floor die at its middle face.
EVEN = 2


def agent(more="", driving=6, fire=6):
    """Speed 2, and a base of 9 in Driving and Fire Combat."""
    attributes = "".join(f"{name}: 9\n" for name in tables.ATTRIBUTES)
    return f"# Agent\nrules: spy\n{attributes}driving: {driving}\nfire combat: {fire}\n{more}\n"


def episode(kind, fields="", foe=""):
    key = foe_field("spy", kind)[0]
    return load(
        "# Test\nrules: spy\noracle: off\n## Scene: Start\n- Go\n  go: Action\n- Stop\n  go: End\n"
        f"## Cast: Villain\n{foe}\n## {kind}: Action\n{key}: Villain\n{fields}\n"
        "## Ending: End\nresult: solved\n"
    )


def staged(kind, hero, fields="", foe="", floor=EVEN):
    return Play(episode(kind, fields, foe), hero).do("do:go", dice=[floor])


def scene(play):
    return play.state.contest[1]


def throws(play):
    return [event.throw for event in play.last if event.throw]


def outcome(play):
    return next(event.text for event in play.events if event.tag == "outcome")


def test_john_redlines_the_motorcycle_and_is_thrown():
    john = agent("vehicle: motorcycle", driving=9)
    play = staged("chase", john, foe="nerve: reckless\nvehicle: sports car")
    play.do("bid:3~other", dice=[1])
    assert scene(play)["theirs"] == 2
    play.do("bid:1", dice=[67, 78])
    assert [(t.need, t.success) for t in throws(play)] == [("54 or less", False)] * 2
    assert play.state.tally["wound"] == tables.MEDIUM
    assert outcome(play) == "escaped"


def test_james_backs_off_and_closes_from_long_to_close():
    villain = "nerve: reckless\nvehicle: sports car\ndriving: 14"
    play = staged("chase", agent("vehicle: motorcycle"), "range: close", villain)
    scene(play)["theirs"] = 6
    play.do("bid:4~other", dice=[2]).do("bid:4", dice=[40, 32])
    theirs, mine = throws(play)
    assert (theirs.detail, mine.need, mine.detail) == ("Acceptable.", "90 or less", "Good.")
    assert "long range" in play.text
    assert scene(play)["range"] == tables.CLOSE


def test_the_warehouse_gunfight():
    villain = "nerve: reckless\nfire combat: 14\nspeed: 2"
    john = staged("gunfight", agent(fire=9), "range: medium", villain, floor=3)
    john.do("bid:3~other", dice=[68, 44, 1, 75, 51])
    mine, _, theirs = throws(john)[:3]
    assert (mine.need, mine.detail) == ("54 or less", "Acceptable.")
    assert (theirs.need, theirs.detail) == ("70 or less", "Acceptable.")
    assert john.state.tally["wound"] == tables.LIGHT

    james = staged("gunfight", agent(fire=8), "range: medium", villain)
    james.do("bid:4", dice=[1]).do("bid:4", dice=[100, 100, 90, 81])
    mine = throws(james)[1]
    assert (mine.trait, mine.success) == ("Fire Combat at EF 4", False)


@pytest.mark.parametrize(
    ("chance", "tops"), [(54, (6, 12, 30, 54)), (90, (9, 18, 45, 90)), (300, (30, 60, 99, 99))]
)
def test_quality_ratings(chance, tops):
    rated = [tables.quality(chance, face) for face in range(1, 101)]
    assert tuple(sum(q >= least for q in rated) for least in (4, 3, 2, 1)) == tops


@pytest.mark.parametrize("shots", [1, 2, 4])
def test_odds_agree_with_icepool(shots):
    best = lowest([d100] * shots)
    for primary in (5, 14, 30, 33):
        for ease in range(-1, 13):
            needed = int(min(primary, 30) * max(0.5, min(ease, 10)))
            expected = best.probability("<=", min(needed, 99))
            assert Aim("", "", primary, ease, shots).odds == pytest.approx(float(expected))


@pytest.mark.parametrize(
    ("option", "needed", "redlined"), [("bid:5", 75, 0), ("bid:2~other", 30, 1)]
)
def test_the_odds_of_a_bid_and_of_its_crash(option, needed, redlined):
    shown, passes = staged("chase", agent()).option(option), d100 <= needed
    fails = d100 > needed
    crash = fails if redlined else fails & fails
    assert shown.odds == pytest.approx(float(passes.probability(True)))
    assert shown.risk == f"crash {percent(float(crash.probability(True)))}"


@pytest.mark.parametrize(("bid", "least"), [("bid:7", 1), ("bid:3", 2)])
def test_a_bid_shows_the_ground_that_it_gains(bid, least):
    play = staged("chase", agent(), "range: distant")
    assert f"gain {least} or {least + 1}" in play.option(bid).note
    play.do(bid, dice=[40, 100, 1] if least == 2 else [100, 1, 90])
    assert scene(play)["range"] == tables.RANGES.index("distant") - least


def test_steps_left_over_come_off_the_reply():
    play = staged("chase", agent()).do("bid:3", dice=[20, 20])
    assert "close range, with 1 over to set against a reply" in play.text
    assert tables.RANGES[scene(play)["range"]] == "medium"


def test_a_success_under_the_redline_still_needs_a_safety_roll():
    play = staged("chase", agent("vehicle: motorcycle")).do("bid:2~other", dice=[50, 99, 99, 1])
    assert [t.trait.split(" at")[0] for t in throws(play)[:2]] == ["Driving", "Safety roll"]
    assert play.state.tally["wound"] == tables.LIGHT


@pytest.mark.parametrize(("nerve", "counters"), [("cautious", False), ("steady", True)])
def test_a_foe_bids_in_character(nerve, counters):
    play = staged("chase", agent(), foe=f"nerve: {nerve}").do("bid:5")
    assert (not throws(play)) == counters


@pytest.mark.parametrize(
    ("art", "bid", "dice", "hurt"),
    [("karate", 3, [30], 2), ("judo", 3, [30], 1), ("judo", 7, [100, 60], 2)],
)
def test_a_martial_art_hits_harder_in_its_own_order(art, bid, dice, hurt):
    play = staged("fight", agent(f"martial art: {art}")).do(f"bid:{bid}", dice=[*dice, 100])
    assert scene(play)["hurt"] == hurt


def test_cover_is_used_up_and_a_dodge_gets_past_theirs():
    play = staged("gunfight", agent(), foe="nerve: reckless")
    sheltered = play.option("bid:7").risk
    assert play.do("bid:7", dice=[100] * 4).option("bid:7").risk != sheltered
    before = play.option("bid:7").trait
    play.do("bid:1~other", dice=[100] * 4)
    assert (before, play.option("bid:7").trait) == ("Fire Combat at EF 6", "Fire Combat at EF 9")


def test_spray_fire_wounds_once_and_is_noticed():
    play = staged("gunfight", agent()).do("spray", dice=[99, 99, 99, 15])
    assert (scene(play)["hurt"], play.state.tally["exposure"]) == (tables.LIGHT, 1)
    assert "spray" not in play.ids


def test_a_hero_point_eases_a_bid_and_survives_a_counter():
    play = staged("chase", agent()).do("bid:5~point")
    assert play.state.tally["points"] == 1
    assert play.option("bid:5").trait == "Driving at EF 8"


def test_boxing_makes_a_blow_one_harder_to_land():
    def theirs(more):
        return throws(staged("fight", agent(more)).do("bid:7", dice=[100, 100]))[0].trait

    assert [theirs(""), theirs("martial art: boxing")] == [
        f"Hand to Hand at EF {n}" for n in (6, 5)
    ]


@pytest.mark.parametrize(("distance", "ease"), [*zip(tables.RANGES, range(8, 3, -1), strict=True)])
def test_a_shot_is_the_bid_and_speed_less_range(distance, ease):
    play = staged("gunfight", agent(), f"range: {distance}\ncover: no")
    assert play.option("bid:5").trait == f"Fire Combat at EF {ease}"


@pytest.mark.parametrize(
    ("ride", "ease", "redline"),
    [("sedan", 5, 3), ("sports car", 6, 2), ("motorcycle", 7, 3), ("truck", 4, 4)],
)
def test_each_vehicle_has_its_modifier_and_redline(ride, ease, redline):
    play = staged("chase", agent(), f"ride: {ride}")
    assert play.option("bid:5").trait == f"Driving at EF {ease}"
    over = {o.id for o in play.menu.options + play.menu.folded if "redline" in o.note}
    assert max(int(name[4]) for name in over) == redline - 1


@pytest.mark.parametrize(("face", "wound"), [(75, 2), (40, 3), (16, 3), (8, 4)])
def test_the_quality_of_a_hit_sets_the_wound(face, wound):
    play = staged("gunfight", agent(), "range: medium\ncover: no", "nerve: reckless", floor=3)
    play.do("bid:3~other", dice=[face, 100, 100])
    assert scene(play)["hurt"] == wound
    assert "loses this round's attack" in play.text


def test_a_getaway_is_won_from_extreme_range():
    assert (
        outcome(staged("getaway", agent(), "range: extreme").do("bid:2", dice=[20, 20])) == "away"
    )


CHECK = """
# Test
rules: spy
hours: 9
oracle: off
## Place: Here
- Try
  once: no
  roll: {}
  success: Yes.
  failure: No.
- Fall
  setback: 2
- Shout
  exposure: +3
- Stop
  go: End
## Ending: End
result: solved
"""


def checking(roll, more=""):
    return Play(CHECK.format(roll), agent(more)).do("clock")


@pytest.mark.parametrize(
    ("roll", "more", "first", "odds"),
    [
        ("stealth", "", "", 0.45),
        ("stealth +1", "fields: theater", "", 0.63),
        ("stealth", "weaknesses: vanity", "", 0.36),
        ("stealth", "", "do:fall", 0.27),
        ("stealth", "", "do:shout", 0.27),
        ("stealth reversed", "", "", 0.55),
    ],
)
def test_what_changes_a_check(roll, more, first, odds):
    play = checking(roll, more)
    assert (play.do(first) if first else play).option("do:try").odds == pytest.approx(odds)


def test_taking_your_time_is_two_easier_for_ten_minutes():
    careful = checking("stealth").option("do:try~care")
    assert (careful.odds, careful.minutes) == (pytest.approx(9 * (5 + 2) / 100), 10)


def test_hero_points_are_earned_and_spent():
    play = checking("stealth", "weaknesses: vanity").do("do:try", dice=[1])
    assert play.do("do:try~vanity", dice=[99]).state.tally["points"] == 4
    assert not play.state.story.failed
    assert "Yes." in play.do("do:try", dice=[99]).do("retry:point").text
    assert play.state.tally["points"] == 3


def test_a_broken_lie_earns_a_hero_point_and_rattles_the_liar():
    play = Play(
        "# T\nrules: spy\n## Place: Bar\nwith: Vic\nclue: Tale, Stub\n## Suspect: Vic\n"
        "## Claim: Tale\nby: Vic\nbroken by: Stub\n## Clue: Stub\n"
    ).do("show:vic", "stub")
    assert (play.turn.tally.points, play.turn.rattled("vic")) == (3, 1)


def test_wounds_mend_with_time_or_first_aid():
    assert checking("stealth").do("do:fall").do("first-aid", dice=[10]).state.tally["wound"] == 0
    play = checking("stealth").do("do:fall").do("first-aid", dice=[99])
    assert "first-aid" not in play.ids
    assert play.do("wait").do("wait").state.tally["wound"] == tables.LIGHT


@pytest.mark.parametrize("kind", rulebook("spy").contests)
@pytest.mark.parametrize("rig", ["pass", "fail", ""])
def test_every_scene_ends_with_no_outcome_written(kind, rig):
    shows = [episode(kind), *[episode(kind, "on foot: yes")] * (kind in ("chase", "getaway"))]
    for seed in range(8):
        play, dice = Play(shows[seed % len(shows)], seed=seed, rig=rig).do("do:go"), Roller(seed)
        for _ in range(10):
            if play.state.contest:
                play.do(dice.pick([name for name in play.ids if not name.startswith("more:")]))
        assert not play.state.contest
        assert "{" not in play.story
        assert play.state.tally["wound"] < tables.INCAPACITATED


def test_made_and_ready_made_agents_are_legal():
    book = rulebook("spy")
    forms = [book.form(book.random_hero(Roller(seed)), seed) for seed in range(20)]
    made = [hero_from(hero_file("A", "spy", form.text), "a.md", "a") for form in forms]
    assert {(hero.points, hero.note) for hero in made + all_heroes("spy")[0]} == {(BUDGET, "")}
    assert not book.form({}, 0).problems
    assert book.form(dict.fromkeys(tables.ATTRIBUTES, "15"), 0).problems


@pytest.mark.parametrize(
    "line", ["fields: juggling", "gun: bazooka", "stealth: 40", "## Partner: B"]
)
def test_a_bad_sheet_is_reported(line):
    with pytest.raises(FileProblems):
        hero_from(agent(line), "a.md", "a")
