"""Lines as a newcomer types them, on an episode that lists no synonyms."""

import json
from io import StringIO

import pytest

from solo.commands.controller import Controller
from solo.console.play import play_json
from solo.session.session import Session
from tests.support import load, words_of

HOUSE = load("""\
    # T
    guilty: Ray
    oracle: off
    hours: 9
    ## Suspect: Ray Voss
    role: the chauffeur
    He is chewing a match.
    - Ask Ray about Monday
      Ray: I was bowling.
      clue: Ray's alibi
    - Ask Ray about Zoë
      Ray: She tips.
    ## Suspect: Zoë Marsh
    role: Gus's widow
    - Ask Zoë where she was
      Zoë: Upstairs.
    - Ask Zoë about the will
      Zoë: I typed it.
    ## Witness: Dr. Pell
    - Ask Dr. Pell how Gus died
      Pell: Quickly.
    ## Cast: Gus Marsh
    role: the victim
    ## Witness: Milo Finch
    ## Place: The Parlor
    with: Ray, Zoë, Pell
    meet: Gus
    meet: Milo
    A dog sleeps under the piano. A hydrant leaks outside.
    clue: The brass key, The iron key
    - Look at Gus
      Cold.
    - Look in the bedside table
      Pills.
    - Play the tape
      Static.
    - Open the back door
      Rain.
    - Open the locked drawer
      roll: stakeout
      success: Bills.
      failure: It sticks.
    - Stand on a chair and read the diploma
      Latin.
    - Pace the carpet
      once: no
      You pace.
    - Go after the prowler
      go: The Alley
    ## Chase: The Alley
    quarry: Milo
    ## Place: The Blue Cafe
    lead: Talk to Milo over coffee
    with: Milo
    ## Place: The Airport
    lead: Check Milo's ticket
    ## Clue: The brass key
    It is bright.
    ## Clue: The iron key
    ## Clue: Ray's alibi
    Bowling, he says.
    """)
RAY, ZOE = "do:ray-voss:ask-ray-about", "do:zoë-marsh:ask-zoë"


@pytest.fixture
def controller():
    controller = Controller(Session.begin(HOUSE, HOUSE.cast(), 1, rehearsal=True))
    controller.type("1")
    return controller


def play(controller, lines):
    *earlier, last = lines.split(" > ")
    for line in earlier:
        controller.type(line)
    before = len(controller.session.moves)
    reply = controller.type(last)
    return reply, [" ".join((m.option, *m.picks)) for m in controller.session.moves[before:]]


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ("search the body", "do:look-at-gus"),
        ("open nightstand", "do:look-in-the-bedside-table"),
        ("I want to listen to the recording", "do:play-the-tape"),
        ("x diploma", "do:stand-on-a-chair-and-read-the-diploma"),
        ("stand on chair and read diploma", "do:stand-on-a-chair-and-read-the-diploma"),
        ("ask the driver for his alibi", f"{RAY}-monday"),
        ("check zoe's alibi", f"{ZOE}-where-she-was"),
        ("Zoe, where were you?", f"{ZOE}-where-she-was"),
        ("question the widow about the inheritance", f"{ZOE}-about-the-will"),
        ("ask doc about cause of death", "do:dr-pell:ask-dr-pell-how-gus-died"),
        ("how did he die?", "do:dr-pell:ask-dr-pell-how-gus-died"),
        ("ask ray about monday > ask him about the widow", f"{RAY}-zoë"),
        ("ask ray about monday > ask her about the will", f"{ZOE}-about-the-will"),
        ("x brass key > show it to ray", "show:ray-voss the-brass-key"),
        ("show key to ray > the iron one", "show:ray-voss the-iron-key"),
        ("show key to ray > the first one", "show:ray-voss the-brass-key"),
        ("what does the doctor make of the iron key?", "ask:dr-pell the-iron-key"),
        ("go to diner", "go:the-blue-cafe"),
        ("visit milo", "go:the-blue-cafe"),
        ("talk to milo", "go:the-blue-cafe"),
        ("go airport > go back", "go:the-parlor"),
        ("pace > try again", "do:pace-the-carpet"),
        (
            "play tape. ask Dr. Pell about Gus",
            "do:play-the-tape, do:dr-pell:ask-dr-pell-how-gus-died",
        ),
        ("pace, then go airport", "do:pace-the-carpet, go:the-airport"),
        ("play the tape and open the back door", "do:play-the-tape, do:open-the-back-door"),
        ("chase the prowler > go around", "round"),
        ("chase the prowler > run after him", "hazard"),
    ],
)
def test_a_line_does_what_was_meant(controller, lines, moves):
    reply, made = play(controller, lines)
    assert (reply.error, ", ".join(made)) == ("", moves)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("pet the dog", "A dog sleeps"),
        ("x hydrant", "A hydrant leaks"),
        ("polish the piano", "would not get you"),
        ("The Brass Key", "It is bright."),
        ("who is the chauffeur?", "chewing a match"),
        ("ask ray about monday > ask ray about monday", "I was bowling."),
        ("ask ray about monday > ask ray for his alibi", "I was bowling."),
        ("ask zoe about the will > ask her about monday", "nothing about monday"),
        ("what time is it?", "9:00 am"),
        ("leave", ""),
        ("go to the parlor", "You are there now."),
        ("look at the ceiling", "nothing special"),
    ],
)
def test_a_reply_is_free(controller, lines, said):
    reply, made = play(controller, lines)
    assert not reply.error and not made and said in words_of(reply.events)


@pytest.mark.parametrize(
    "line",
    [
        "open the front door",
        "look at the drawer",
        "burn the tape",
        "play the fool",
        "do not play the tape",
    ],
)
def test_a_near_miss_is_no_move(controller, line):
    assert not play(controller, line)[1]


def test_a_line_stops_at_a_question_and_says_what_was_left(controller):
    reply, made = play(controller, "pace; show key to ray; go airport")
    assert made == ["do:pace-the-carpet"] and "You pace." in words_of(reply.events)
    assert '"go airport" was not done' in reply.error and len(controller.asking) == 2


def test_a_number_in_json_answers_the_open_question(controller, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", StringIO("show ray key\n2\nshow ray key\ngo:the-airport"))
    play_json(controller)
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert "The iron key" in replies[2]["text"] and replies[4]["scene"] == "The Airport"
