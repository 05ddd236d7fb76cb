"""Tells and replies in chases, getaways and stakeouts; crashes; and the hero's own vehicles."""

import pytest

from solo.rulebooks.mean_streets.traits import VEHICLES
from tests.rulebooks.mean_streets.stage import hero, outcome, running, scene

EVEN = hero(running=3, driving=3, stakeout=3, disguise=3, fighting=3)
REPLIES = ("hazard", "shortcut", "round", "force")


def offered(play):
    return {option.id for option in play.menu.options + play.menu.folded}


def gained(kind, intent, reply, face, star=EVEN, **fields):
    play = scene(kind, star, stretches=12, **fields)
    running(play).update(intent=intent, gap=8)
    change = running(play.do(reply, dice=[face]))["gap"] + 1 - 8
    return change if kind == "getaway" else -change


@pytest.mark.parametrize(
    ("intents", "gains", "losses"),
    [
        (("", ""), [1, 2, 0, 1], [1, 1, 1, 2]),
        (("sprint", "sprint"), [3, 2, 0, 1], [1, 1, 3, 2]),
        (("turn", "blind"), [1, 4, 0, 1], [1, 1, 1, 4]),
        (("trap", "trap"), [1, 2, 2, 1], [3, 1, 1, 2]),
        (("crush", "lunge"), [1, 2, 0, 3], [1, 3, 1, 2]),
    ],
)
def test_what_each_reply_gains_and_loses_against_each_tell(intents, gains, losses):
    for kind, intent in zip(("chase", "getaway"), intents, strict=True):
        assert [gained(kind, intent, reply, 1) for reply in REPLIES] == gains
        assert [-gained(kind, intent, reply, 6) for reply in REPLIES] == losses


@pytest.mark.parametrize(
    ("kind", "fields", "tables"),
    [
        ("chase", {}, "quarry-tells-on-foot"),
        ("chase", {"by": "boat"}, "quarry-tells-at-speed"),
        ("getaway", {}, "pursuer-tells-on-foot"),
        ("stakeout", {"methods": "tail"}, "stakeout-tells-by-eye"),
    ],
)
def test_the_tell_is_the_last_thing_told_and_stands_in_the_caption(kind, fields, tables):
    captions = {}
    for seed in range(16):
        play = scene(kind, EVEN, seed=seed, **fields)
        intent = running(play)["intent"]
        rows = play.game.tables[f"{tables}-{intent}"].rows
        assert play.last[-1].text in [row.text.replace("{foe}", "Vic") for row in rows]
        captions[intent] = play.view.picture.caption
    assert len(set(captions.values())) == 4


def test_with_no_tricks_there_are_no_tells():
    play = scene("chase", EVEN, tricks="no")
    assert not running(play)["intent"]
    assert play.option("hazard").note == "+1/-1"


@pytest.mark.parametrize(
    ("intent", "right", "wrong"),
    [
        ("show", "hold", "shift"),
        ("murmur", "closer", "cover"),
        ("move", "shift", "hold"),
        ("check", "cover", "closer"),
    ],
)
def test_what_each_reply_does_on_a_stakeout(intent, right, wrong):
    def after(reply, face):
        play = scene("stakeout", EVEN, methods="watch")
        running(play)["intent"] = intent
        state = running(play.do(reply, dice=[face]))
        return state["seen"], state["taken_in"], state["suspicion"]

    other = next(reply for reply in ("hold", "closer", "shift") if reply not in (right, wrong))
    assert [after(right, face) for face in (1, 6)] == [(True, 0, 0), (False, 0, 1)]
    assert [after(other, face) for face in (1, 6)] == [(False, 1, 0), (False, 0, 1)]
    assert [after(wrong, face) for face in (1, 6)] == [(False, 0, 0), (False, 0, 2)]


@pytest.mark.parametrize(
    ("kind", "fields", "way_out", "effort"),
    [
        ("chase", {}, "plate", "hazard"),
        ("getaway", {}, "give-up", "hazard"),
        ("stakeout", {"methods": "watch"}, "clear-off", "hold"),
    ],
)
def test_giving_up_takes_longer_than_failing(kind, fields, way_out, effort):
    quitter = scene(kind, EVEN, rig="fail", **fields).do(way_out)
    play = scene(kind, EVEN, rig="fail", **fields)
    while play.state.contest:
        play.do(effort if effort in play.ids else play.ids[0])
    assert quitter.state.clock.now > play.state.clock.now


def crashed(kind, foe, dice):
    play = scene(kind, EVEN, foe, by="car", tricks="no")
    running(play)["gap"] = 1
    return play.do("hazard", dice=dice)


@pytest.mark.parametrize(
    ("foe", "first", "second"),
    [
        ({"fighting": 4}, "slug", "run-down"),
        ({"fighting": 2}, "run-down", "slug"),
        ({"fighting": 4, "coward": "yes"}, "run-down", "run-down"),
    ],
)
def test_a_quarry_who_walks_away_from_a_crash_fights_or_runs(foe, first, second):
    assert outcome(crashed("chase", foe, [1, 1]).do(first, dice=[1]).last) == "caught"
    for face, end in ((1, "caught"), (6, "escaped")):
        play = crashed("chase", foe, [1, 1]).do(first, dice=[6])
        assert outcome(play.do(second, dice=[face]).last) == end


@pytest.mark.parametrize("option", ["bolt", "stand"])
def test_a_hero_who_walks_away_from_a_crash_fights_or_runs(option):
    assert outcome(crashed("getaway", {}, [6, 6]).last) == "caught"
    for face, end in ((2, "escaped"), (3, "caught")):
        assert outcome(crashed("getaway", {}, [6, 1]).do(option, dice=[face]).last) == end


@pytest.mark.parametrize("vehicle", VEHICLES)
def test_every_level_of_every_vehicle_adds_speed_and_betters_its_stunt(vehicle):
    plays = [scene("chase", hero(driving=3, **{vehicle: n}), by=vehicle) for n in range(5)]
    assert [running(play)["gap"] for play in plays] == [7, 6, 5, 4, 3]
    assert vehicle not in offered(plays[0])
    assert [round(6 * play.option(vehicle).odds) for play in plays[1:]] == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("fields", "usable"),
    [
        ({"by": "car"}, {"car", "bike", "helicopter"}),
        ({"by": "boat"}, {"boat", "helicopter"}),
        ({"terrain": "docks"}, {"bike", "boat", "helicopter"}),
        ({"terrain": "rooftops"}, {"helicopter"}),
        ({"terrain": "indoors"}, set()),
    ],
)
def test_a_vehicle_is_on_offer_wherever_it_makes_sense(fields, usable):
    play = scene("chase", hero(driving=3, running=3, **dict.fromkeys(VEHICLES, 1)), **fields)
    assert offered(play) & {*VEHICLES} == usable


@pytest.mark.parametrize(
    ("vehicle", "intent"),
    [("car", "sprint"), ("bike", "crush"), ("boat", "trap"), ("helicopter", "turn")],
)
def test_each_vehicle_beats_a_tell_of_its_own_once(vehicle, intent):
    star = hero(driving=3, **{vehicle: 1})
    tries = ((intent, 1), ("", 1), (intent, 6))
    assert [gained("chase", i, vehicle, face, star, by=vehicle) for i, face in tries] == [3, 1, 0]
    assert vehicle not in offered(scene("chase", star, by=vehicle).do(vehicle, dice=[6]))


def test_a_bike_can_follow_a_car():
    assert "Speed 6 " in scene("chase", hero(driving=3, bike=3), by="car").text
