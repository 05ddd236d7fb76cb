"""Questions, objections and theories in a player's own sentences, and lines of several parts."""

import pytest

from solo.commands.controller import Controller
from solo.session.session import Session
from tests.support import load, words_of

INN = load("""\
    # The Inn
    guilty: Ida
    hours: 6
    oracle: off
    ## Place: The Yard
    with: Ida, Otto
    things: sofa, ladder, dock
    meet: Milo
    clue: Ida's night, The cab log, Mud, The burnt letter
    A weathercock creaks on the stable.
    - Go up after it
      aka: rescue the cat, shin up the elm
      It scratches.
    - Scrub the orphans
      They squeak.
    - Shift the vault door
      roll: stakeout
      success: It moves.
      failure: It stays.
    - Take Ida inside
      go: The Talk
    - Go after the van
      go: The Road
    ## Suspect: Ida
    - About Otto
      asked: Otto
      Ida: He sweeps the chimneys, badly.
    ## Witness: Otto
    Otto: I only came about the drains.
    - About visitors
      asked: visitors
      aka: lodgers
      Otto: Only the baker.
    ## Witness: Milo
    ## Place: The Post Office
    lead: Stop the wire at the post office
    Stamps.
    ## Account: Ida's night
    by: Ida
    - I locked up at nine.
      Ida: Both bolts.
    - I never left the house.
      broken by: The cab log
    - My boots have been clean all week.
      broken by: Mud
    ## Clue: The cab log
    times: 9:40 pm, 11:00 pm
    A fare from the inn to the docks.
    ## Clue: Mud
    Red clay on the doormat.
    ## Clue: The burnt letter
    things: stamp
    Only a corner is left.
    ## Interrogation: The Talk
    suspect: Ida
    ## Chase: The Road
    quarry: Milo
    ## Deduction: The hoard
    from: Mud, The cab log
    ask: Where did the money go?
    says: It was hidden in the [sofa] at [9:40 pm].
    """)


def typed(*lines):
    """The controller, the moves that the last line made, and all that it printed."""
    controller = Controller(Session.begin(INN, INN.cast(), 1, rehearsal=True))
    for line in ("clock", *lines):
        before, reply = len(controller.session.moves), controller.type(line)
    moves = [" ".join((m.option, *m.picks)) for m in controller.session.moves[before:]]
    return controller, moves, reply.error + words_of(reply.events)


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["you said you never left but the cab log says otherwise"], "the-cab-log idas-night-2"),
        (["Clean boots? Then explain the clay on your doormat"], "mud idas-night-3"),
        (["confront Ida with the cab log: she left the house"], "the-cab-log idas-night-2"),
        (["put the mud against her last statement"], "mud idas-night-3"),
        (["take Ida inside", "Never left? What about the cab log?"], "the-cab-log idas-night-2"),
        # It is the statement that was named, and not the one that would break.
        (["Ida, the cab log says you never locked up"], "the-cab-log idas-night-1"),
    ],
    ids=str,
)
def test_one_sentence_picks_both_the_entry_and_the_statement(lines, move):
    assert typed(*lines)[1] == [f"show:ida {move}"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Ida, who does the chimneys?", "badly"),
        ("Ida, did you use the bolts?", "Both bolts."),
        ("Ida, where were you?", "I locked up at nine. I never left the house."),
        ("Otto, any lodgers?", "Only the baker."),
        ("Otto, what about the drains?", "I only came about the drains."),
        ("Otto, does the weathercock work?", "nothing to say about the weathercock."),
        ("Otto, does the gramophone work?", "can tell you nothing about the gramophone."),
        ("Otto, where is your umbrella?", "will not be drawn on his umbrella."),
    ],
)
def test_a_question_is_answered_from_what_the_episode_holds(line, told):
    assert told in typed(line)[2]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("she hid it in the couch at 9:40", ("sofa", "9:40 pm")),
        ("the money went in the sofa at eleven o'clock", ("sofa", "11:00 pm")),
        ("it was hidden with the burnt letter at 9:40", ("stamp", "9:40 pm")),
    ],
)
def test_a_blank_takes_a_synonym_or_an_entry_inside_a_sentence(line, words):
    controller, moves, _ = typed(line)
    assert controller.menu.filling.words == words and not moves


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["rescue the cat"], "do:go-up-after-it"),
        (["get up the elm"], "do:go-up-after-it"),
        (["roll up my sleeves and wash the kids"], "do:scrub-the-orphans"),
        (["hurry to the post office and stop that wire"], "go:the-post-office"),
        (["go after the van", "back off"], "round"),
        (["go after the van", "take the long way round"], "round"),
        (["go after the van", "slow down and dodge the bus"], "round"),
    ],
    ids=str,
)
def test_other_words_make_one_move_and_no_stray_refusal(lines, move):
    _, moves, told = typed(*lines)
    assert moves == [move] and "not something you can do" not in told


@pytest.mark.parametrize("line", ["where did the money go", "I know where the money went"])
def test_a_question_of_the_case_opens_with_its_blanks_empty(line):
    assert typed(line)[0].menu.filling.words == ()


def test_a_theory_is_no_order_to_roll():
    assert not typed("I think a magnet moved the vault door")[1]


def test_a_theory_that_nothing_can_show_yet_is_only_noted():
    controller, moves, told = typed("I think the letter is a fake")
    assert "That may be so" in told and not (moves or controller.menu.prompt)


def test_a_number_is_read_alike_for_statements_and_for_a_question_back():
    assert typed("press Ida", "her 1st statement")[1] == ["press-on:ida idas-night-1"]
    assert typed("show the letter", "the last one")[1] == ["show:otto the-burnt-letter"]


TWINS = """# Twins
guilty: Ann
## Place: The Shop
with: Ann, Bob
places: the pier, the park, the zoo
clue: A stub
clue: A map
- Take Bob downtown, and ask again
  He comes quietly.
## Suspect: Ann
## Suspect: Bob
## Deduction: Ann swims
from: A stub, A map
ask: Where does Ann go?
says: Ann goes to [the pier].
## Deduction: Bob strolls
from: A stub, A map
ask: Where does Bob go?
says: Bob goes to [the park].
## Deduction: The first sighting
from: A stub, A map
ask: Who was at the pier?
says: That was [Ann].
## Deduction: The second sighting
from: A stub, A map
ask: Who was at the park?
says: That was [Bob].
"""


def twins():
    loaded = load(TWINS)
    return Controller(Session.begin(loaded, loaded.cast(), 1, rehearsal=True))


def test_a_sentence_that_several_questions_share_goes_to_the_one_that_is_meant():
    game = twins()
    game.type("Bob goes to the park")
    assert "Which question" in game.type("That was Bob").error
    game.type("2")
    game.type("That was Ann")
    drawn = [*game.session.state.case.made_from]
    assert drawn == ["bob-strolls", "the-second-sighting", "the-first-sighting"]


def test_an_option_to_take_someone_downtown_is_no_accusation():
    assert "He comes quietly." in [e.text for e in twins().type("take Bob downtown").events]


def test_a_remark_does_not_drop_a_half_made_accusation():
    game = twins()
    game.type("accuse")
    assert "put the accusation aside" in game.type("show Bob the stub").error
    assert game.menu.prompt and not game.session.moves
