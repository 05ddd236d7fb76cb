"""A player's own words, people, places and threads, typed as they would type them."""

import json
import os
import re

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.commands.controller import Controller
from solo.engine.state import Own
from solo.session.session import Session
from tests.support import Play, bakery, load

FREE = """
    # The Yard

    ## Witness: Ida Crane
    Ida is {table: occupations}, and *{table: habits}*, and {table: habits}.

    ## Place: The Yard
    with: Ida
    oracle: off
    Weeds, and a door.

    - Close the door
      It shuts.
    - Lift the tarpaulin
      You find {table: loot}.
      clue: The loot
    - Call it a night
      go: Night

    ## Ending: Night
    result: told
    You go home.
"""
ODD = "[b]{table: names} {hero} *x* <i>漢字"


def game(text=FREE, seed=1, saved=False):
    loaded = load(text)
    return Controller(Session.begin(loaded, loaded.cast(), seed=seed, rehearsal=not saved))


def typed(controller, *lines):
    for line in lines:
        reply = controller.type(line)
        assert not reply.error, (line, reply.error)
    return reply


def own_words(events):
    return [(event.title, event.text) for event in events if event.tag == "own"]


@pytest.mark.parametrize(
    ("line", "who", "words"),
    [
        ("narrate It rains. Then go home; quit", "", "It rains. Then go home; quit"),
        (f"write {ODD}", "", ODD),
        ("me: Freeze, and then undo", "Frankie Dace", "Freeze, and then undo"),
        ("say “Nice weeds.”", "Frankie Dace", "Nice weeds."),
        ("ida says: Go away.", "Ida Crane", "Go away."),
        ("The wind gets up, and so do I.", "", "The wind gets up, and so do I."),
        ('barman: "What now?"', "Barman", "What now?"),
    ],
)
def test_a_line_goes_into_the_story_as_it_was_typed(line, who, words):
    (event,) = typed(game(), line).events
    assert (event.kind, event.title, event.text) == ("speech" if who else "narration", who, words)
    assert event.tag == "own"


def test_a_free_story_takes_a_move_first_and_then_the_players_word_for_it():
    controller = game()
    assert typed(controller, "I lift up the old tarpaulin.").events[0].kind == "move"
    typed(controller, "new person Lou", "new place Pier Nine", "go to pier nine")
    assert typed(controller, "Is the tide in?").events[0].kind == "question"
    assert own_words(typed(controller, "Lou: You again.").events) == [("Lou", "You again.")]
    assert controller.type("fight lou").error
    typed(controller, "yes")
    assert controller.menu.prompt == "What kind of scene?"


def test_lines_that_are_moves_in_a_case_stay_so():
    controller = game(bakery())
    typed(controller, "clock", "thread: Who left the doors open?", "person Ana Senior: her mother")
    for line in ("look at the doors", "look in the cellar", "read the order book", "go see ana"):
        assert typed(controller, line).events[0].kind == "move"
    assert not own_words(typed(controller, 'say "where were you?"').events)
    assert "her mother" not in typed(controller, "x ana").events[0].text
    controller.type("close the doors")
    assert not controller.view.own[0].closed


def test_notes_are_edited_and_deleted_by_number():
    controller = game()
    typed(controller, "note one", "write down two", "note three", "edit note 3: 3", "delete note 1")
    assert controller.view.notes == ["two", "3"]
    assert '"delete note 2"' in controller.type("delete note 7").error
    assert controller.type("edit note 1").draft.text == "two"


def test_own_things_survive_undo_resume_and_take_over():
    controller = game(saved=True)
    typed(controller, "new person Lou: a fence", "mark lou as lying", "rename Lou to Lou Marsh")
    typed(controller, "new thread Who has the key?", "close key: Lou did", "remove lou", "undo")
    wanted = [
        Own("person", "Lou Marsh", "a fence"),
        Own("thread", "Who has the key?", "Lou did", True),
    ]
    controller.session.close()
    with Session.resume(controller.session.path) as again:
        assert again.view.own == wanted
        assert again.view.people[-1].mark == "lying"
    with Session.take_over(controller.session.path, 1) as early:
        assert early.view.own == [Own("person", "Lou", "a fence")]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("new person ida crane", "already"),
        ("new place The Yard", "already"),
        (f"new thread {'x' * 101}", "100 characters"),
        ("close thread 4", "no thread"),
        ("roll my threads", "new thread"),
    ],
)
def test_a_refusal_says_why_and_makes_no_move(line, said):
    controller = game()
    assert said in controller.type(line).error
    assert not controller.session.moves


def test_an_own_place_is_a_scene_and_an_own_person_its_other_side():
    controller = game()
    typed(controller, f"new person {ODD}", "new place Pier Nine: gulls", "go to pier nine")
    assert controller.view.scene == "Pier Nine"
    assert "somewhere else" in controller.type("remove pier nine").error
    typed(controller, "rename pier nine to Pier Ten", "call the next scene", "fight", "3")
    assert controller.view.scene == f"Fight: {ODD}"
    while controller.view.picture:
        typed(controller, "1")
    assert controller.view.scene == "Pier Ten"
    assert [person.name for person in controller.view.people] == ["Ida Crane", ODD]
    typed(controller, "go back the way you came")
    assert controller.view.scene == "The Yard"


def test_a_case_has_no_way_to_an_own_place():
    controller = game(bakery())
    typed(controller, "clock", "new place Pier Nine: gulls")
    assert "gulls" in typed(controller, "examine pier nine").events[0].text
    controller.type("go to pier nine")
    assert controller.view.scene != "Pier Nine"


def test_own_things_change_no_roll_or_event_of_a_case_but_are_named_in_them():
    text = "# T\nhours: 90\n## Witness: Ida\nHello.\n" + "".join(
        f"## Place: Stop {n}\nwith: Ida\nHere.\n" if n == 0 else f"## Place: Stop {n}\nHere.\n"
        for n in range(25)
    )
    loaded, named = load(text), 0
    for seed in range(6):
        plain, mine = Play(loaded, seed=seed), Play(loaded, seed=seed)
        mine.state.margin.own = [Own(k, f"Zed {n}") for k in ("person", "place") for n in range(30)]
        for play in (plain, mine):
            play.do("clock")
            for _ in range(24):
                play.state.luck.tension = 6
                play.do(play.ids[0])
        assert (mine.state.story.seen, mine.state.clock) == (
            plain.state.story.seen,
            plain.state.clock,
        )
        assert mine.state.luck.dice.get("rules") == plain.state.luck.dice.get("rules")
        named += "Zed" in mine.story
    assert named


def test_twists_draw_on_open_threads_only():
    play = Play(FREE)
    play.state.margin.own = [Own("thread", ODD), Own("thread", "Done with", closed=True)]
    for number in range(120):
        play.do("ask", text=f"Is it {number}?")
    assert f"“{ODD}”" in play.story and "Done with" not in play.story


def test_the_ending_recalls_what_was_done():
    controller = game()
    typed(controller, "npc Lou", "thread The key", "thread The dog", "close thread 1", "arrest lou")
    ending = typed(controller, "call it a night").events[-1].ending
    assert ending.result == "told"
    assert ending.recap == [
        "You brought in Lou.",
        "You closed a thread: The key.",
        "You left a thread open: The dog.",
    ]


def test_what_tables_said_of_a_person_or_a_clue_stays_said():
    for seed in range(4):
        play = Play(FREE, seed=seed).do("do:lift-the-tarpaulin")
        told = [event.text for event in play.events if event.kind == "narration"]
        assert play.view.people[0].text in told
        assert play.view.notebook[0].text in told


@pytest.mark.parametrize("line", ["prompt", "??", "inspire me", "? describe the room"])
def test_the_tension_shows_once_the_oracle_has_given_a_prompt(line):
    controller = game(bakery())
    typed(controller, "clock")
    assert controller.view.tension is None
    assert re.match(r"Action: .+ Theme: ", typed(controller, line).events[0].text)
    assert controller.view.tension == 3


def test_roll_finds_a_table_that_is_added_and_edited_in_play(home):
    controller, file = game(saved=True), home / "oracle" / "tugs.txt"
    assert "no table" in controller.type("roll tugs").error
    file.parent.mkdir(parents=True)
    for name in ("Mary", "Big Mary"):
        file.write_text(f"{name}\n{name}\n")
        assert typed(controller, "roll tugs").events[0].text == name
    controller.session.close()
    file.unlink()
    with Session.resume(controller.session.path) as again:
        assert typed(Controller(again), "roll tugs").events[0].text == "Big Mary"


def played(*lines, mode, env=None):
    words = ["play", "open-city", "--seed", "1", mode]
    return CliRunner().invoke(solo, words, "\n".join(lines) + "\n", env=env).stdout


def test_plain_mode_and_json_take_several_paragraphs():
    lines = ["It rains", "and rains.", "", "Brandt: Out.", "Memo: none"]
    assert "* It rains and rains.\n\n* Captain Brandt: Out. Memo: none" in played(
        "write", *lines, ".", mode="--plain"
    )
    out = played(json.dumps({"write": "\r\n".join(lines)}), '{"right": 1}', mode="--json")
    _, written, refused = map(json.loads, out.splitlines())
    assert [event["kind"] for event in written["events"]] == ["narration", "speech"]
    assert '{"write"' in refused["error"] and refused["moves"] == 1


@pytest.mark.skipif(os.name == "nt", reason="The editor is a shell script.")
def test_the_players_own_editor_is_used(tmp_path):
    editor = tmp_path / "editor"
    editor.write_text('#!/bin/sh\necho "Fog." >> "$1"\n')
    editor.chmod(0o755)
    assert "* Fog." in played("editor", mode="--plain", env={"VISUAL": str(editor)})
    assert "did not work" in played("editor", mode="--plain", env={"VISUAL": "false"})
