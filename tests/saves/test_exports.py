import re
from pathlib import Path

import pytest

from solo.commands.controller import Controller
from solo.engine.events import Event
from solo.saves.export import FORMATS, export
from solo.saves.shelf import find_save
from solo.saves.tape import Tape
from solo.session.session import Session
from tests.support import load

SHOP = """# The Shop
hours: 6
oracle: off
start: Act One

## Cast: Voss
role: the clerk

## Act: Act One
The bell rings. ((Type *help* for more.))
go: The Counter

## Place: The Counter
with: Voss
You: Nice shop.
Voss: It is for sale. Make me an offer.

- Look in the till
  It holds one button.
  time: 10 minutes
  clue: The button
- Go through to the back
  go: The Yard
- Lean on him
  go: Room Two

## Place: The Yard
Weeds.
- Go in again
  go: The Counter

## Clue: The button
It is brass.

## Interrogation: Room Two
suspect: Voss
talks: Out
holds out: Out

## Ending: Out
result: solved
"""
OLD = Path(__file__).parent.parent / "released" / "0.1.0" / "saves"
LINES = ("1", "look in the till", "hint", "go through to the back", "go in again")


def played(*lines):
    loaded = load(SHOP)
    with Session.begin(loaded, loaded.cast(), seed=1) as session:
        controller = Controller(session)
        for line in (*LINES, *lines):
            assert not controller.type(line).error, line
    return Tape.open(session.path)


def test_the_story_has_no_menus_rules_or_bookkeeping():
    tape = played("roll 2d6")
    assert "The bell rings. Type help for more." in [event.text for event in tape.events(1)]
    story = export([tape], "markdown").split("\n\n")
    assert story[:9] == [
        "# The Shop",
        "*Starring Frankie Dace*",
        "## Act One",
        "The bell rings.",
        "### The Counter, 9:00 am",
        "“Nice shop,” you say.",
        "“It is for sale,” says Voss. “Make me an offer.”",
        "You look in the till. It holds one button.",
        "> **The button.** It is brass.",
    ]
    for text in ("\n".join(story), export([tape], "html").partition("<main>")[2]):
        noise = ("clock", "costs", "hint", "help", "through to the back", "2d6", "▸")
        assert [word for word in noise if word in text.lower()] == []


def test_lonelog_follows_its_specification():
    asked = ("? Is it [Clock:Doom 6/6] raining? likely", "? Who is there", "roll rumors")
    text = export([played(*asked, "roll 2d6", "lean on him", "1", "1")], "lonelog")
    assert text.startswith('---\ntitle: "The Shop"\n')
    parts = text.split("```\n")
    prose, log = "".join(parts[::2]).splitlines(), "".join(parts[1::2]).splitlines()
    assert {"## Session 1", "### S1 *The Counter, 9:00 am*", "Weeds."} <= {*prose}
    assert {
        'PC: "Nice shop."',
        "@ Look in the till",
        "=> It holds one button.",
        "? Is it \\[Clock:Doom 6/6] raining? (likely, 70%)",
        "[L:The Counter]",
        "[#L:The Counter]",
        "[N:Voss|the clerk]",
        "[#N:Voss]",
        "[Thread:The Shop|Open]",
        "[Clock:Hours 0/6]",
        "[PC:Frankie Dace|Toughness 3/3|Coolness 2/2|Trait combos 3/3]",
        "gen: Prompt",
    } <= {*log}
    for shape in (
        r"d: d100=\d+ vs 70 -> (Yes|No).*",
        r"tbl: Rumors d\d+=\d+ -> .+",
        r"  Action: d\d+=\d+ -> .+",
        r"d: 2d6=\d+ -> .+",
        r"d: Interrogation d6=\d vs \d or less -> (Success|Fail).*",
    ):
        assert any(re.fullmatch(shape, line) for line in log), shape


def test_the_players_own_story_is_carried():
    own = ("new person Lou: runs *the* pawnshop", "new thread Who has the key", "new place Pier 9")
    words = ("narrate It rains [N:hard].", "me: Freeze. Now.", "Lou says: No.")
    tape = played(*own, *words, "close Who has the key")
    story, script, log = (export([tape], kind) for kind in FORMATS)
    assert "> **Lou.** runs \\*the\\* pawnshop\n\n*Who has the key.*" in story
    assert "It rains \\[N:hard\\].\n\nYou say, “Freeze. Now.”\n\nLou says, “No.”" in story
    assert "<dt>Lou</dt><dd>runs *the* pawnshop</dd>" in script
    assert {
        "[N:Lou|runs *the* pawnshop]",
        "[L:Pier 9]",
        "[Thread:Who has the key|Open]",
        "[Thread:Who has the key|Closed]",
        'PC: "Freeze. Now."',
        'N (Lou): "No."',
    } <= {*log.splitlines()}


def test_anothers_roll_is_theirs_in_lonelog():
    tape = Tape.open(find_save("rerun-pilot"))
    assert "\n@(Teddy) Running\nd: Running d6=4 vs 3 or less -> Fail\n" in export([tape], "lonelog")


def test_a_save_from_the_first_release_reads_as_a_story():
    story = export([Tape.open(OLD / "off-the-script.json")], "markdown")
    assert "You search the place. The morning papers" in story
    assert "against the clock" not in story
    assert "use your head" not in story


@pytest.mark.parametrize("kind", FORMATS)
def test_a_series_is_one_document_without_its_recaps(kind):
    first, second = played(), played()
    recap = [Event("scene", title="Previously", tag="previously"), Event("narration", "A parrot.")]
    second._events[0][1:1] = recap
    assert "A parrot." in export([second], kind)
    text = export([first, second], kind, "Dace & <Son>")
    assert "A parrot." not in text
    assert "<Son>" not in text
    assert text.count("It holds one button.") == 2
    assert text.count("the clerk") == 1
    assert ("## Session 2" if kind == "lonelog" else "Episode 2: ") in text


@pytest.mark.parametrize("kind", FORMATS)
def test_notes_are_exported_as_they_were_left(kind):
    loaded = load(SHOP)
    with Session.begin(loaded, loaded.cast(), 1) as session:
        lines = ("clock", "note alpha", "note beta", "note gamma", "delete note 2")
        for line in (*lines, "edit note 2: delta"):
            assert not Controller(session).type(line).error
    text = export([Tape.open(session.path)], kind)
    assert re.findall("alpha|beta|gamma|delta", text) == ["alpha", "delta"]
