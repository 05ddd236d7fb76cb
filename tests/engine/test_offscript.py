import random
import re

import pytest

from solo.engine.offers import IllegalMove
from solo.library.files import bundled
from solo.library.shows import load_show
from solo.problems import SoloError
from tests.support import Play, load

YARD = """
# The Yard

## Witness: Ida Pym

## Place: The Yard
with: Ida Pym

- Climb the wall
  once: no
  roll: running
  success: Over.
  failure: Not over. {table: waiting}

## Place: The Shed
- Retire
  go: Done

## Ending: Done
result: solved
"""


@pytest.fixture
def yard():
    return load(YARD)


@pytest.fixture
def city():
    return load_show(bundled("scenarios") / "open-city.md")


def answer(play, question):
    return next(e for e in play.do("ask", text=question).last if e.kind == "question")


def test_the_same_question_in_the_same_scene_gets_the_same_answer(yard):
    for seed in range(10):
        play = Play(yard, seed=seed)
        first = answer(play, "Is the back door open?").text
        answer(play, "Is it raining?")
        play.do("do:climb-the-wall")
        assert answer(play, "is the BACK door open").text == first
        assert answer(play, "Is the back door open? safe bet").text == first


def test_an_open_question_gets_a_prompt_that_stands_for_the_scene(yard):
    play = Play(yard)
    first = answer(play, "Who is at the door?").text
    action, theme = re.fullmatch(r"Action: (.*)\. Theme: (.*)\.", first).groups()
    for name, text in (("prompt-actions", action), ("prompt-themes", theme)):
        assert text in [row.text for row in play.game.tables[name].rows]
    assert answer(play, "Why?").text != first == answer(play, "who is at the door").text


def test_odds_that_are_not_understood_are_asked_back(yard):
    play = Play(yard)
    with pytest.raises(SoloError, match='Did you mean "likely"'):
        answer(play, "Is it open? likley")
    assert answer(play, "Is it open? certain").tag == "safe bet, 88%"


def test_a_new_scene_may_answer_differently(yard):
    def changes(seed):
        play = Play(yard, seed=seed)
        first = answer(play, "Is it open?").text
        return answer(play.do("go:the-shed"), "Is it open?").text != first

    assert any(map(changes, range(5)))


@pytest.mark.parametrize(("odds", "share"), [("long shot", 0.12), ("safe bet", 0.88)])
def test_the_odds_in_a_question_are_used_and_some_answers_twist(yard, odds, share):
    play = Play(yard)
    answers = [answer(play, f"Is door {n} open? {odds}") for n in range(150)]
    assert answers[0].tag == f"{odds}, {share:.0%}"
    assert sum(a.text.startswith("Yes") for a in answers) / 150 == pytest.approx(share, abs=0.08)
    assert 5 < sum("Twist: " in a.text for a in answers) < 30


def test_the_game_says_once_that_an_answer_is_not_evidence(yard):
    play = Play(yard)
    assert "never evidence" in play.do("ask", text="Did Ida do it?").text
    assert "never evidence" not in play.do("ask", text="Is she sorry?").text
    assert play.state.case.notebook == []


@pytest.mark.parametrize(("rig", "table"), [("pass", "work"), ("fail", "fail")])
def test_a_try_asks_for_a_trait_and_shows_its_roll(yard, rig, table):
    play = Play(yard, rig=rig).do("try", text="vaulting the fence")
    assert play.option("pick:running").odds is not None
    play.do("pick:running")
    assert "vaulting the fence" in play.text
    assert [event.kind for event in play.last].count("roll") == 1
    assert any(row.text in play.text for row in play.game.tables[f"tries-that-{table}"].rows)


def test_dice_tables_and_notes_go_into_the_story(yard):
    play = Play(yard)
    throw = play.do("roll", text="2d6+1").last[0].throw
    assert throw.detail == f"Total {sum(throw.faces) + 1}."
    drawn = play.do("roll", text="Nicknames").last[0]
    assert drawn.text in [row.text for row in play.game.tables["nicknames"].rows]
    assert play.do("note", text="Ida has {hero} fooled").text == "Ida has {hero} fooled"
    assert play.state.margin.notes == ["Ida has {hero} fooled"]


@pytest.mark.parametrize(
    ("what", "said"), [("1000000d1000000", "100"), ("nicknmes", "Nicknames"), ("", "words")]
)
def test_a_roll_that_cannot_be_made_is_refused(yard, what, said):
    with pytest.raises(SoloError, match=said):
        Play(yard).do("roll", text=what)


def test_scenes_are_called_only_where_the_episode_offers_it(yard):
    with pytest.raises(IllegalMove):
        Play(yard).do("call", "fight", "-")


@pytest.mark.parametrize("seed", range(5))
def test_going_off_the_script_never_changes_what_happens_next(yard, seed):
    def story(meddle):
        play, told = Play(yard, seed=seed), []
        play.state.luck.bonus = 1
        for move in ["do:climb-the-wall"] * 6 + ["go:the-shed"]:
            if meddle:
                play.do("ask", text=f"Is it {len(told)} yet?").do("note", text="Hm")
                play.do("roll", text="3d6").do("roll", text="waiting")
                play.do("try", "running", text="a cartwheel")
            told += play.do(move).last
            if play.state.story.failed:
                told += play.do("accept").last
        return told, play.state.tally, play.state.luck.tension, play.state.clock.now

    assert story(meddle=True) == story(meddle=False)


def test_the_open_city_deals_a_new_crime_and_keeps_to_it(city):
    crimes = set()
    for seed in range(6):
        play = Play(city, seed=seed)
        crime = re.search(r"Somebody has (.+?)\. The file", play.text)[1]
        play.do("do:hit-the-street")
        while "do:wrap-up-the-episode" not in play.ids:
            play.do(play.ids[0])
        assert f"Somebody has {crime}," in play.do("do:wrap-up-the-episode").text
        crimes.add(crime)
    assert len(crimes) > 3


@pytest.mark.parametrize("foe", ["-", "captain-brandt"])
def test_the_open_city_calls_every_kind_of_scene_against_anyone(city, foe):
    for kind in city.show.rulebook.contests:
        play = Play(city, seed=2).do("do:hit-the-street")
        while "do:call-the-next-scene" not in play.ids:
            play.do(play.ids[0])
        play.do("do:call-the-next-scene").do(f"pick:{kind}").do(f"pick:{foe}")
        assert f"{kind} {'stranger-1' if foe == '-' else foe}" in play.state.story.seen
        while play.state.contest:
            play.do(play.ids[0])
        assert "do:call-the-next-scene" in play.ids


def test_random_play_reaches_every_ending_of_the_open_city(city):
    results = set()
    for seed in range(14):
        play, chance = Play(city, seed=seed), random.Random(seed)
        for _ in range(2000):
            if not play.state.story.ending:
                play.do(chance.choice(play.ids))
        assert not re.search("[{}]", play.story)
        results.add((play.state.story.ending.title, play.state.story.ending.result))
    told = {("The Freeze Frame", "told"), ("To Be Continued", "told")}
    assert results == {*told, ("One That Got Away", "failed")}
