"""Every scene kind, for every hero, and the rules that the book gives no example of."""

import random
import re
from pathlib import Path

import pytest

from solo.engine.events import public
from solo.engine.ids import id_of
from solo.engine.turn import Turn
from solo.rulebooks.mean_streets.book import RULEBOOK
from solo.rulebooks.mean_streets.pursuit import STRETCHES, TERRAINS
from tests.rulebooks.mean_streets.stage import (
    episode,
    first_of,
    games,
    hero,
    loaded,
    outcome,
    play_out,
    running,
    scene,
)
from tests.support import Play

HEROES = ("dace", "thackeray", "calloway", "pulaski", "vane", "reyes", "tuesday")
SETUPS = [(kind, {}, {}) for kind in RULEBOOK.contests] + [
    *((kind, {}, {"by": by}) for kind in ("chase", "getaway") for by in ("car", "boat", "plane")),
    ("fight", {"weapon": "an oar", "toughness": 6}, {"surprise": "yes"}),
    ("fight", {}, {"surprise": "by hero", "runs_after": 2}),
    ("shootout", {"coward": "yes"}, {}),
    ("shootout", {"coolness": 6}, {"surprise": "yes", "won": "Won."}),
    ("interrogation", {"minor": "yes"}, {}),
]


@pytest.mark.parametrize(("kind", "foe", "fields"), SETUPS)
def test_any_play_ends_with_a_few_clear_options_and_no_line_twice(kind, foe, fields):
    dice = random.Random(1)

    def anything(offers):
        assert 1 <= len([offer for offer in offers if not offer.minor]) <= 5
        assert len({id_of(offer.action) for offer in offers}) == len(offers)
        assert all(len(offer.label) <= 55 for offer in offers if not offer.minor)
        return dice.choice(offers)

    for star in HEROES:
        for rig, runs in (("", 8), ("fail", 1), ("pass", 1)):
            for turn in games(episode(kind, foe, **fields), star, runs, rig):
                play_out(turn, anything)
                told = [e.text for e in turn.events if e.kind in ("narration", "speech")]
                assert outcome(turn.events)
                # Only a long scene gets through a whole table.
                assert len(told[:12]) == len(set(told[:12]))
                assert "{" not in "".join(told)


@pytest.mark.parametrize("kind", RULEBOOK.contests)
def test_a_hero_who_fails_every_roll_still_reaches_the_end(kind):
    for turn in games(episode(kind), "calloway", 3, "fail"):
        play_out(turn, first_of())
        assert outcome(turn.events)


def test_every_terrain_has_hazards_on_foot_and_on_wheels():
    tables = episode("chase").show.tables
    for on_foot, on_wheels in TERRAINS.values():
        for name in (f"hazards-on-foot-{on_foot}", f"hazards-on-wheels-{on_wheels}"):
            assert len(tables[name].rows) > STRETCHES
            assert all(len(row.cells) == 4 for row in tables[name].rows)


@pytest.mark.parametrize(
    ("table", "label", "passed"),
    [
        ("- A goat.", None, None),
        ("| Hazard | Pass | Fail |\n|-|-|-|\n| A goat. | Baa. | Butt. |", None, "Baa."),
        (
            "| Hazard | Option | Pass | Fail |\n|-|-|-|-|\n| A goat. | Leap | Baa. | Butt. |",
            "Leap",
            "Baa.",
        ),
    ],
)
def test_an_author_may_write_hazards_in_one_three_or_four_columns(table, label, passed):
    play = scene("chase", hero(running=3), extra=f"## Table: Goats\n{table}\n", hazards="Goats")
    assert "A goat." in play.text
    assert label in (None, play.option("hazard").label)
    assert (passed or "Success") in play.do("hazard", dice=[1]).text


def test_taking_the_plate_halves_the_wait_for_what_was_missed():
    play = scene("chase", caught="Got.\n  clue: The bag", plate="Noted.", escaped="Gone.")
    assert "Noted." in play.do("plate", dice=[1]).text
    assert play.state.case.late == {"the-bag": play.state.clock.now + 60}


def test_a_withdrawal_is_a_chase_that_ends_as_the_fight_would():
    fields = {"withdrew": "Safe.", "lost": "Sunk.\n- Whistle\n  outcome: lost"}
    play = scene("fight", hero(running=5), rig="pass", tricks="no", **fields)
    assert "do:whistle" in play.ids
    play.do("withdraw")
    assert play.state.contest[0] == "getaway"
    assert "do:whistle" not in play.ids
    while play.state.contest:
        play.do("hazard")
    assert "Safe." in play.text


def test_a_foe_who_runs_can_be_run_down():
    play = scene("fight", hero(running=5), runs_after=1, tricks="no").do("attack", dice=[6, 6])
    assert play.ids == ["pursue", "let-go"]
    assert outcome(play.do("pursue").do("hazard", dice=[1]).last) == "won"


def test_an_outcome_that_the_author_left_out_does_not_come_up():
    play = scene("fight", won="Won.", lost="Lost.", runs_after=1).do("attack", dice=[6, 6, 1, 6])
    assert "attack" in play.ids
    assert "withdraw" not in [option.id for option in play.menu.options + play.menu.folded]


def test_two_attack_at_once_and_the_third_waits():
    extra = "## Cast: Lou\n## Cast: Moe\n"
    play = scene("fight", hero(toughness=5), extra=extra, foes="Vic, Lou, Moe", tricks="no")
    play.do("attack:lou", dice=[1, 6, 1, 6, 1, 6])
    assert play.state.tally["lost"] == {"toughness": 2}
    assert [foe["points"] for foe in running(play)["foes"]] == [3, 2, 3]


def test_toughness_comes_back_at_a_point_in_ten_minutes():
    play = scene("fight", hero(toughness=5), {"weapon": "cosh"}, tricks="no")
    play.do("attack", dice=[1, 6, 6]).do("attack", dice=[1, 6, 6]).do("surrender")
    assert play.view.condition[0].value == 1
    assert play.do("wait").view.condition[0].value == 4


@pytest.mark.parametrize(("face", "coolness"), [(1, 3), (6, 2)])
def test_after_ducking_you_say_something_cool_or_stay_a_point_down(face, coolness):
    play = scene("shootout", tricks="no").do("attack", dice=[1, 6, 6])
    assert "cool" not in [option.id for option in play.menu.options + play.menu.folded]
    play.do("surrender").do("deadpan", dice=[face])
    assert outcome(play.last) == "lost"
    assert play.do("wait").view.condition[1].value == coolness


def test_cowards_never_shoot_back():
    play = scene("shootout", "tuesday")
    assert "attack" not in [option.id for option in play.menu.options + play.menu.folded]
    assert outcome(play.do("walk", dice=[1]).last) == "withdrew"
    play = scene("shootout", foe={"coward": "yes"}).do("attack", dice=[6, 6, 6])
    assert play.ids == ["pursue", "let-go"]


@pytest.mark.parametrize("kind", ["fight", "shootout"])
@pytest.mark.parametrize("star", HEROES)
def test_every_ready_made_hero_can_win_by_talk_or_wit(kind, star):
    replies = {"wild": "duck", "reloading": "cool", "wary": "talk", "winded": "talk"}
    play = scene(kind, star, rig="pass")
    while play.state.contest:
        play.do(replies.get(running(play)["plan"], "trick"))
    assert outcome(play.last) == "won"


LIES = """
## Claim: Home all night
by: Vic
broken by: The ticket
## Clue: The ticket
## Clue: The hat
## Clue: The key
"""


def questioning(star=None):
    text = (
        "# T\noracle: off\n## Scene: Desk\nclue: Home all night, The ticket, The hat\n"
        "- Go in\n  go: Box\n- Look about\n  clue: The key\n"
        f"## Interrogation: Box\nsuspect: Vic\nholds out: Desk\n## Suspect: Vic\n{LIES}"
    )
    return Play(loaded(text), star or hero(interrogation=3)).do("do:go-in")


def test_evidence_takes_a_point_from_whoever_it_embarrasses():
    play = questioning().do("show:vic", "the-ticket")
    assert (running(play)["resolve"], play.state.tally["lost"]) == (2, {})
    play.do("show:vic", "the-ticket").do("show:vic", "the-hat")
    assert (running(play)["resolve"], play.state.tally["lost"]) == (2, {"interrogation": 1})


def test_going_back_in_takes_new_evidence_or_a_partners_shift():
    play = questioning().do("stop").do("do:go-in")
    assert not play.state.contest
    assert play.do("do:look-about").do("do:go-in").state.contest
    play = questioning(hero(partner={"interrogation": 3})).do("stop").do("do:go-in")
    assert play.ids == ["shift", "stop"]
    assert not play.do("stop").do("do:go-in").state.contest


WIRE = {"methods": "tap", "sees": "A call.\n  clue: Call", "more": "Names.\n  clue: Names"}


def listen(play):
    running(play)["intent"] = "show"
    return play.do("hold")


@pytest.mark.parametrize(
    ("how", "tainted", "scale"), [("warrant", [], 7), ("no-warrant", ["call", "names"], 9)]
)
def test_a_tap_without_a_warrant_taints_what_it_hears(how, tainted, scale):
    play = listen(listen(scene("stakeout", rig="pass", **WIRE).do(how)))
    assert (play.state.case.tainted, play.state.tally["justice"]) == (tainted, scale)
    assert not play.state.case.trespassing


def test_what_a_stakeout_misses_is_booked_as_late():
    made = scene("stakeout", rig="fail", **WIRE).do("warrant").do("clear-off")
    assert set(made.state.case.late) == {"call", "names"}
    early = listen(scene("stakeout", rig="pass", **WIRE).do("warrant")).do("leave")
    assert set(early.state.case.late) == {"names"}


def test_a_go_in_what_you_see_waits_for_the_decision_to_move_in():
    fields = {"methods": "tap", "sees": "A call.\n  go: Home", "moves_in": "You pounce."}
    play = listen(scene("stakeout", rig="pass", **fields).do("warrant"))
    assert play.do("move-in").state.story.at == "home"


def test_the_scale_is_secret_then_suspends_then_hunts():
    text = (
        "# T\nhours: 9\noracle: off\n## Place: Bar\n- Misbehave\n  once: no\n  justice: +2\n"
        "- Behave\n  justice: -1\n## Place: Flat\nwarrant: 60\nA flat.\n"
    )
    play = Play(loaded(text), "thackeray").do("clock")
    assert play.option("do:misbehave").risk
    for _ in range(3):
        play.do("do:misbehave")
    assert not re.search(r"\b1[024]\b", " ".join(e.text for e in public(play.events)[2:]))
    assert play.option("go:flat")
    play.do("do:misbehave").do("do:behave")
    turn = Turn(play.game, play.state)
    assert turn.tally.justice == 15
    assert [RULEBOOK.level(turn, n) for n in ("badge", "police-contacts", "partner")] == [0, 0, 1]
    assert "go:flat" not in [option.id for option in play.menu.options + play.menu.folded]
    play.do("do:misbehave").do("break-in:flat", dice=[6])
    assert RULEBOOK.partner(Turn(play.game, play.state)) == ""
    assert "That costs you 20 min." in play.text


def test_three_combinations_an_episode_and_a_partner_for_what_they_do_better():
    text = "# T\n## Scene: S\n- Run\n  once: no\n  roll: running\n  success: Yes.\n  failure: No.\n"
    play = Play(loaded(text), "thackeray")
    assert play.option("do:run~partner").odds > play.option("do:run").odds
    for _ in range(3):
        play.do("do:run~with-resourcefulness")
    assert not any("with" in option.id for option in play.menu.folded)


@pytest.mark.parametrize(("level", "calls"), [(1, 0), (2, 1), (3, 2)])
def test_a_contact_gives_what_their_level_allows_once(level, calls):
    text = (
        "# T\nhours: 9\n## Place: Room\nclue: Body\nnotice: A hair.\n  clue: Hair\n"
        "notice: A pin.\n  clue: Pin\n"
    )
    star = hero(occupation="private eye", street_contacts=level)
    play = Play(loaded(text), star, rig="fail").do("clock")
    play.state.luck.rig = ""
    play.do("ring:street-contacts")
    assert (len(play.state.case.notebook) - 1, play.state.luck.bonus) == (calls, 1)
    assert not any("ring" in option.id for option in play.menu.folded)


def test_the_manuals_examples_play_together():
    manual = (Path(__file__).parents[3] / "docs/rules.md").read_text(encoding="utf-8")
    sheet, example, table = re.findall(r"```markdown\n(.*?)```", manual, re.DOTALL)
    example = example.replace("terrain: rooftops", "hazards: Fairground") + table
    assert Play(example, sheet).option("hazard").label == "Ride it round"
