import dataclasses
import re
from collections import Counter

import pytest
from msgspec.structs import force_setattr

from solo.engine.random_events import event_for
from solo.engine.state import CALM, FRANTIC, TENSE, copy_of
from solo.engine.turn import Turn
from solo.library.oracle import load_oracle
from solo.rulebooks import REGISTRY, rulebook
from solo.script.parts import MOMENTS
from solo.script.steps import Do, Roll
from tests.support import Play, bakery, load

TOWN = """
# Town
{header}

## Witness: Ida Pym
## Witness: Abel Stone
## Cast: The Captain

## Clue: The ticket
One way.

## Clue: The key
Brass.

## Place: The Docks
with: Ida Pym, The Captain
oracle: off

- Lift the crate
  roll: {trait}
  success: Up it comes.
  failure: Down it stays.

## Place: The Depot
{depot}

## Place: The Vault
opens: never
with: Abel Stone

- Retire
  go: Done

## Ending: Done
result: solved

{more}
"""
FLAT_TYRE = "## Event: Flat tire\nBang.\ntime: 10\n"


def town(header="", depot="", more="", trait="running"):
    return load(TOWN.format(header=header, depot=depot, more=more, trait=trait))


def begun(loaded, **how):
    play = Play(loaded, **how)
    return play if play.state.story.started else play.do("clock")


def struck(play, moment="street", tension=FRANTIC, quiet=False):
    """The event, if any, that the oracle sends on the way to the depot. It counts as played."""
    play.state.story.at, play.state.luck.tension = "", tension
    depot = play.game.episode.scenes["the-depot"]
    name = event_for(Turn(play.game, play.state), depot, moment, quiet)
    play.state.story.seen += [name] * bool(name)
    return play.game.deck.get(name)


def all_struck(play, moment="street", tries=250, quiet=False):
    return [event for _ in range(tries) if (event := struck(play, moment, quiet=quiet))]


def town_under(rules):
    return town(
        f"rules: {rules}\nhours: 48", "oracle: off", trait=next(iter(rulebook(rules).traits))
    )


def effects_of(passage, passed):
    for step in passage:
        if isinstance(step, Roll):
            yield from effects_of(step.success if passed else step.failure, passed)
        elif isinstance(step, Do):
            yield step


def paths(event):
    """Each way through an event: the option taken, how the dice fall, and the effects written."""
    for choice in event.choices or [None]:
        body = event.body + (choice.body if choice else ())
        for rig in ("pass", "fail") if any(isinstance(s, Roll) for s in body) else ("pass",):
            yield choice, rig, list(effects_of(body, rig == "pass"))


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_bundled_event_does_what_it_says_and_fills_its_slots(rules):
    loaded = town_under(rules)
    play = begun(loaded)
    play.state.case.late = {"the-ticket": 2000, "the-key": 2001}
    start = copy_of(play.state)
    plain = play.do("go:the-depot").state
    for event in loaded.show.events:
        # A file can pin only its own events, so the stock ones are pinned here.
        force_setattr(play.game.episode.scenes["the-depot"], "oracle", event.name)
        assert any(effects for _, _, effects in paths(event)), event.name
        for choice, rig, effects in paths(event):
            play.state, play.events = copy_of(start), []
            play.state.luck.rig = rig
            play.do("go:the-depot")
            if choice:
                play.do(f"do:{choice.id}")
            if play.state.story.failed:
                play.do("accept")
            state, where = play.state, (event.name, choice and choice.id, rig)
            total = Counter()
            for effect in effects:
                total[effect.verb] += effect.number
            assert event.id in state.story.seen, where
            assert not re.search("[{}]", play.story), where
            if calls := [effect.name for effect in effects if effect.verb == "call"]:
                assert any(s.startswith(f"{calls[0]} stranger-1") for s in state.story.seen), where
                continue
            minutes = total["time"] + (choice.minutes if choice else 0)
            assert state.clock.now - state.clock.slack == plain.clock.now + minutes, where
            assert total["setback"] or state.luck.bonus == total["bonus"], where
            assert len(state.case.notebook) == total["tip"], where
            assert state.story.at == "the-depot", where
            if total.keys() - {"time", "bonus", "tip"}:
                assert state.tally != plain.tally, where


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_bundled_oracle_is_sound(rules):
    assert load_oracle(rules).problems == []
    show = town_under(rules).show
    in_contests = {contest.MOMENT for contest in show.rulebook.contests.values()} - {"street"}
    for event in show.decks[show.cut_for(1)].values():
        assert event.event.mood, event.event.name
        assert not (event.interrupts and in_contests & {*event.event.moment}), event.event.name


def test_the_show_has_plenty_of_events_and_rows():
    oracle, events = load_oracle("mean-streets"), town().show.events
    written = sum(text.count("## Event:") for text in oracle.events.values())
    assert written == len(events) >= 80, "two events share a name, or there are too few"
    assert sum(len(table.rows) for table in oracle.tables.values()) >= 600
    assert {"2d6", "d66", "d100"} <= {table.dice for table in oracle.tables.values()}
    assert 0.4 < sum(event.mood == "good" for event in events) / len(events) < 0.6
    assert all(sum(moment in e.moment for e in events) >= 6 for moment in MOMENTS)


@pytest.mark.parametrize("moment", MOMENTS)
def test_events_suit_the_moment_and_never_repeat(moment):
    events = all_struck(Play(town()), moment)
    assert len(events) == len({event.event.id for event in events}) >= 4
    assert all(moment in event.event.moment for event in events)


def test_a_contest_is_never_interrupted_by_a_decision():
    events = all_struck(Play(town()), quiet=True)
    assert events
    assert not any(event.event.choices for event in events)


def test_an_event_names_only_witnesses_met_and_places_seen():
    play, named = Play(town()), set()
    for _ in range(250):
        if struck(play):
            named |= {*play.state.story.subjects.items()}
    assert named == {("person", "Ida Pym"), ("place", "The Docks")}


@pytest.mark.parametrize("change", ["arrested", "at the depot"])
def test_an_event_that_needs_a_person_waits_until_one_is_free(change):
    play = Play(town(depot="with: Ida Pym" * (change == "at the depot")))
    play.state.people.arrested = ["ida-pym"] * (change == "arrested")
    events = all_struck(play)
    assert events
    assert not any("person" in event.needs for event in events)


@pytest.mark.parametrize("tension", [CALM, TENSE, FRANTIC])
def test_the_chance_of_an_event_is_the_tension_in_ten(tension):
    play, hits = Play(town()), 0
    for _ in range(600):
        play.state.story.seen = []
        hits += bool(struck(play, "fight", tension))
    assert hits / 600 == pytest.approx(tension / 10, abs=0.06)


def test_a_bad_night_is_owed_good_events():
    def good_share(tension):
        play, moods = Play(town()), []
        while len(moods) < 150:
            play.state.story.seen = []
            moods += [event.event.mood for event in [struck(play, "fight", tension)] if event]
        return moods.count("good") / len(moods)

    assert good_share(FRANTIC) > 0.55 > 0.45 > good_share(TENSE)


@pytest.mark.parametrize(("rig", "change"), [("pass", -1), ("fail", 1)])
def test_tension_follows_the_heros_luck(rig, change):
    play = Play(town(), rig=rig).do("do:lift-the-crate")
    if play.state.story.failed:
        play.do("accept")
    assert play.state.luck.tension == TENSE + change


def test_an_event_lets_off_tension():
    play = Play(town())
    while not struck(play):
        assert play.state.luck.tension == FRANTIC
    assert play.state.luck.tension == FRANTIC - 2


def test_a_pinned_event_plays_once_even_with_the_oracle_off():
    play = Play(town("oracle: off", "oracle: Flat tire\n- Look round\n  Buses.", FLAT_TYRE))
    assert "Bang." in play.do("go:the-depot").text
    assert play.state.story.at == "the-depot"
    assert "Bang." not in play.do("go:the-docks").do("go:the-depot").text


@pytest.mark.parametrize(
    ("header", "depot", "heard"),
    [("", "oracle: off", False), ("oracle: off", "", False), ("oracle: off", "oracle: on", True)],
)
def test_the_oracle_can_be_muted(header, depot, heard):
    assert bool(all_struck(Play(town(header, depot)), tries=20)) == heard


def test_events_take_no_more_than_a_sixteenth_of_the_clock():
    loaded = town("hours: 8")
    lost = [sum(e.minutes for e in all_struck(begun(loaded, seed=n), tries=60)) for n in range(8)]
    assert max(lost) == 30


def test_events_cost_no_time_in_the_last_two_hours():
    play = begun(town("hours: 48"))
    play.state.clock.now = 46 * 60
    events = all_struck(play)
    assert events
    assert not any(event.minutes for event in events)


def test_an_episodes_own_events_come_up_more_often_and_only_when_they_may():
    def fights(when):
        play = Play(town(more=f"## Event: Mine\nmoment: fight\nwhen: {when}\nOof.\nbonus: 1\n"))
        names = Counter()
        for _ in range(300):
            play.state.story.seen = []
            names.update(event.event.id for event in [struck(play, "fight")] if event)
        return names

    assert fights("always").most_common(1)[0][0] == "mine"
    assert "mine" not in fights("met Abel Stone")


def test_an_episodes_event_replaces_a_stock_one_of_its_name():
    mine = "## Event: The drawbridge\nIt is a footbridge.\nbonus: 1\n"
    play = Play(town(depot="oracle: The drawbridge", more=mine)).do("go:the-depot")
    assert "It is a footbridge." in play.text
    assert "barge" not in play.text


def test_a_side_scene_from_an_events_option_ends_where_the_hero_was_going():
    brawl = "## Event: Brawl\nA shove.\n\n- Shove back\n  call: fight\n"
    play = Play(town(depot="oracle: Brawl", more=brawl), rig="pass")
    play.do("go:the-depot").do("do:shove-back")
    assert play.state.contest
    while play.state.contest:
        play.do(play.ids[0])
    assert play.state.story.at == "the-depot"


@pytest.fixture
def drop(home):
    def write(name, text):
        path = home / "oracle" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    return write


@pytest.mark.parametrize("name", ["mine.md", "mean-streets/mine.md"])
def test_a_users_own_events_join_the_deck(drop, name):
    drop(name, FLAT_TYRE)
    assert "flat-tire" in [event.event.id for event in all_struck(Play(town()))]


@pytest.mark.parametrize(
    ("name", "text"),
    [("waiting.txt", "You whittle.\n"), ("mine.md", "## WAITING\n- You whittle.\n")],
)
def test_a_users_table_replaces_the_bundled_one(drop, name, text):
    drop(name, text)
    assert "You whittle." in Play(town()).do("wait").text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("loop.md", "## Waiting\n- {table: waiting}\n"),
        ("broken.json", '{"results": ['),
        ("events.md", "## Event: Odd\nOh.\nroll: juggling\nsuccess: Hup.\n"),
    ],
)
def test_a_bad_file_is_reported_and_costs_only_itself(drop, name, text):
    usual = Play(town()).do("wait").text
    drop(name, text)
    drop("twists.txt", "A goat.\n")
    loaded = town()
    assert any(problem.file.endswith(name) for problem in loaded.oracle_problems)
    play = Play(loaded)
    assert play.do("wait").text == usual
    assert "A goat." in play.do("roll", text="twists").text


def test_an_event_names_a_liar_only_once_the_player_has_caught_one():
    event = "## Event: Flowers\nA fern, from {liar}.\nbonus: +1\n\n## Challenge: How"
    loaded = load(bakery("## Challenge: How", event, "oracle: off\n", ""))
    loaded = loaded._replace(show=dataclasses.replace(loaded.show, events=()))

    def ferns(broken):
        told = set()
        for seed in range(8):
            play = Play(loaded, seed=seed).do("clock")
            play.state.people.met.append("ana-roth")
            play.state.luck.tension, play.state.case.broken = 6, broken
            play.do("go:the-tram-depot")
            told |= {e.text for e in play.last if e.text.startswith("A fern")}
        return told

    assert ferns({}) == set() and ferns({"ana-in-bed": "the-call"}) == {"A fern, from Ana Roth."}
