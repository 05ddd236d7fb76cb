"""What a foe or a suspect shows, what each reply is worth against it, and weapons."""

import pytest

from solo.library.heroes import hero_file, hero_from
from solo.rulebooks.mean_streets.book import RULEBOOK
from solo.rulebooks.mean_streets.sheet import weapon_name
from tests.rulebooks.mean_streets.stage import hero, loaded, outcome, running, scene
from tests.support import Play

EVEN = {"fighting": 3, "shooting": 3, "fast_talking": 3, "interrogation": 3}


def facing(kind, plan, foe=None, **levels):
    """The start of a scene in which the other side opens with this."""
    if kind == "interrogation":
        return scene(kind, hero(**EVEN | levels), foe, moods=plan)
    plays = (scene(kind, hero(**EVEN | levels), foe, seed=seed) for seed in range(99))
    return next(play for play in plays if running(play)["plan"] == plan)


def theirs(play):
    return running(play).get("resolve") or running(play)["foes"][0]["points"]


def lost(play):
    return sum(play.state.tally["lost"].values())


@pytest.mark.parametrize(
    ("kind", "plan", "reply", "dice", "taken"),
    [
        ("fight", "wild", "duck", [1], 2),
        ("fight", "wild", "talk", [1], 0),
        ("fight", "winded", "attack", [3], 1),
        ("fight", "winded", "duck", [1], 0),
        ("fight", "wary", "talk", [1], 2),
        ("fight", "wary", "trick", [1], 0),
        ("shootout", "aiming", "trick", [1], 2),
        ("shootout", "aiming", "cool", [1], 0),
        ("shootout", "moving", "attack", [6, 1, 6], 2),
        ("shootout", "reloading", "cool", [1], 2),
        ("shootout", "wary", "talk", [1], 2),
        ("interrogation", "cocky", "bluff", [1], 2),
        ("interrogation", "cocky", "coffee", [1], 0),
        ("interrogation", "weary", "coffee", [1], 2),
        ("interrogation", "weary", "bluff", [1], 0),
        ("interrogation", "jumpy", "rough", [1], 2),
    ],
)
def test_what_a_reply_takes_depends_on_the_tell(kind, plan, reply, dice, taken):
    play = facing(kind, plan).do(reply, dice=dice)
    assert (theirs(play), lost(play)) == (3 - taken, 0)


@pytest.mark.parametrize(
    ("kind", "plan", "reply", "dice", "cost"),
    [
        ("fight", "wild", "duck", [6], 1),
        ("fight", "wild", "talk", [6], 2),
        ("fight", "wild", "attack", [1, 6, 6], 2),
        ("fight", "winded", "attack", [6], 0),
        ("shootout", "aiming", "attack", [1, 6, 6], 2),
        ("interrogation", "cocky", "question", [1, 1], 2),
        ("interrogation", "jumpy", "question", [1, 1], 0),
    ],
)
def test_so_does_what_a_failure_costs(kind, plan, reply, dice, cost):
    assert lost(facing(kind, plan).do(reply, dice=dice)) == cost


@pytest.mark.parametrize(("reply", "left"), [("coffee", 16), ("bluff", 8)])
def test_anything_but_kindness_makes_a_cagey_suspect_call_the_lawyer(reply, left):
    assert running(facing("interrogation", "cagey").do(reply, dice=[1]))["lawyer"] == left


@pytest.mark.parametrize(
    ("kind", "plan", "table", "caption"),
    [
        ("fight", "wild", "fight-foes-wild", "Vic is winding up a big swing."),
        ("shootout", "reloading", "shootout-foes-reloading", "Vic is reloading."),
        ("interrogation", "weary", "weary-suspects", "Vic is tired, and about to droop."),
    ],
)
def test_the_tell_is_in_the_story_and_the_picture(kind, plan, table, caption):
    play = facing(kind, plan)
    assert any(row.text.format(foe="Vic") in play.story for row in play.game.tables[table].rows)
    assert play.view.picture.caption == caption


@pytest.mark.parametrize("kind", ["fight", "shootout"])
def test_a_scene_that_was_saved_before_there_were_tells_plays_on(kind):
    play = scene(kind)
    for key in ("plan", "weapon", "loose"):
        del running(play)[key]
    running(play)["mood"] = "wild"
    assert theirs(play.do("talk", dice=[1])) == 2


def test_fast_talking_combines_with_a_question():
    play = facing("interrogation", "weary").do("question~with-fast-talking", dice=[6, 2])
    assert (theirs(play), play.state.tally["combinations"]) == (2, 2)


@pytest.mark.parametrize(
    ("kind", "give_up", "minutes"),
    [("fight", "surrender", 30), ("shootout", "surrender", 30), ("interrogation", "stop", 20)],
)
def test_giving_up_saves_no_time(kind, give_up, minutes):
    play = scene(kind)
    before = play.state.clock.now
    assert outcome(play.do(give_up).last) in ("lost", "holds-out")
    assert play.state.clock.now - before == minutes


@pytest.mark.parametrize(("face", "mine"), [(1, True), (6, False)])
def test_whoever_gets_to_a_loose_weapon_has_it(face, mine):
    play = facing("fight", "reaching")
    thing = running(play)["loose"]
    assert play.option("trick").label == f"Grab the {thing}"
    fight = running(play.do("trick", dice=[face]))
    assert (fight["weapon"], fight["foes"][0]["weapon"]) == ((thing, "") if mine else ("", thing))
    assert not lost(play)


def test_a_disarmed_foes_weapon_can_be_picked_up():
    play = scene("fight", foe={"weapon": "a knife"}, tricks="no").do("attack", dice=[6, 1, 6])
    assert play.do("trick", dice=[1]).option("attack").label == "Swing the knife at Vic"


def test_a_heros_weapon_is_one_better_takes_two_and_goes_at_the_first_hit():
    play = scene("fight", hero(fighting=2, weapon="a cane"), tricks="no")
    assert theirs(play.do("attack", dice=[6, 3, 6])) == 1
    play.do("attack", dice=[1, 6, 3])
    assert (running(play)["weapon"], lost(play), theirs(play)) == ("", 0, 1)


def test_an_episode_gives_a_weapon_and_takes_it_away():
    text = (
        "# T\noracle: off\n## Scene: Bar\n- Take a cue\n  weapon: a pool cue\n"
        "- Start it\n  if: armed\n  go: Brawl\n- Wait\n  once: no\n  You wait.\n"
        "## Fight: Brawl\nfoes: Vic\n- Snap it\n  weapon: none\n## Cast: Vic\nweapon: a bottle\n"
    )
    play = Play(loaded(text), hero())
    assert "do:start-it" not in play.ids
    play.do("do:take-a-cue").do("do:start-it")
    assert play.option("attack").label == "Swing the pool cue at Vic"
    assert play.do("do:snap-it").option("attack").label == "Hit Vic"


def test_the_creator_writes_a_weapon():
    text = hero_file("Hero", "mean-streets", RULEBOOK.form({"weapon": "a cane"}, 0).text)
    assert hero_from(text, "hero.md", "hero").sheet.weapon == "a cane"


@pytest.mark.parametrize(
    ("note", "weapon"),
    [
        ("Weapon: a cane", "cane"),
        ("Weapon: none", ""),
        ("Weapon:", ""),
        ("Weapon: a cane\nWeapon: a sap", "cane"),
        ("Weapon: a .38 that he never loads, kept in the glovebox.", ".38"),
        ("Weapon\n- a cane", "cane"),
        ("Weapons: a cane, a sap", ""),
        ("Weapon in hand, he waits.", ""),
        ("## Weapons\n- a cane\n- a sap", ""),
        ("## Weapon\n- a cane\n- a sap", "cane"),
        ("## Gear\n- Weapon: a cane\n- Rope", "cane"),
    ],
)
def test_a_sheet_with_a_note_about_weapons_loads(note, weapon):
    sheet = hero_from(f"{hero()}\n{note}\n", "hero.md", "hero").sheet
    assert weapon_name(sheet.weapon) == weapon
