"""Theories, objections and corrections: what they come to, and what they must never give away."""

from io import StringIO

import pytest

from solo.commands.controller import Controller
from solo.console.play import play_plain
from solo.session.session import Session
from tests.support import load, words_of

MILL = load("""\
    # The Mill
    guilty: Ida
    hours: 9
    oracle: off
    ## Place: The Yard
    with: Ida
    things: left thumb, snapshots, giant ant, $2000, $8000
    times: 2:00 pm, midnight, October 9, 9:00 pm
    places: the Iron Bridge, the pier
    meet: Otto Tibbets, Verna Tibbets, Milo, Two-Bit Sammy
    clue: Ida's night, The cab log, The doormat, The farmer's call, The slide, The directory
    - Look in the register
      typed: Vedder
      wrong: Not there.

      Room nine.
    - Dial a number
      typed: 555-0175
      wrong: It rings out.

      A parrot answers.
    - Settle in behind the barrels
      go: The Wait
    - Go after the van
      go: The Corner
    ## Scene: The Corner
    - Turn round, now
      go: back
    - Keep your eyes front
      go: back
    ## Stakeout: The Wait
    target: Milo
    ## Place: The Post Office
    opens: after 12:00 pm
    ## Suspect: Ida
    - Ask Ida for her life story
      Ida: I was born in a trunk.
    - About the red clay
      asked: The doormat
      Ida: The cat brings it in.
    ## Witness: Otto Tibbets
    ## Witness: Verna Tibbets
    ## Witness: Milo
    ## Witness: Two-Bit Sammy
    ## Account: Ida's night
    by: Ida
    - I locked up at nine.
    - I was in bed, and never left the house.
      broken by: The cab log
    ## Clue: The cab log
    A fare in a yellow raincoat, from the mill to the docks. She had been in bed.
    ## Clue: The doormat
    Stained.
    ## Claim: The farmer's call
    broken by: The slide
    He saw the van on the north road.
    ## Clue: The slide
    It has shut the north road since noon. The Post Office has the times. It opens at noon.
    ## Clue: The directory
    ```
    Tredwell Mrs C ....... 555-0175
    Tredwell O ........... 555-0154
    ```
    ## Deduction: The marks
    from: The cab log, The doormat
    ask: Whose marks are these?
    says: The bundles mean [Ida], the odd glass means [Milo], and the noise means [Otto Tibbets].
    ## Deduction: The lamps
    from: The cab log, The directory
    ask: How was the switch set?
    says: The lamps went off at [2:00 pm], and came on at [midnight].
    ## Deduction: The payment
    from: The doormat, The directory
    ask: Who was paid?
    says: [Verna Tibbets] had [$2000] on [October 9].
    ## Deduction: The slip
    from: The slide, The doormat
    ask: What gave the caller away?
    says: It was the [snapshots], at [the pier].
    """)


def typed(*lines):
    """The controller, the moves that the last line made, and all that it printed."""
    controller = Controller(Session.begin(MILL, MILL.cast(), 1, rehearsal=True))
    for line in ("clock", *lines):
        before, reply = len(controller.session.moves), controller.type(line)
    made = controller.session.moves[before:]
    moves = [" ".join(filter(None, (m.option, m.text, *m.picks))) for m in made]
    return controller, moves, reply.error + words_of(reply.events)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["the noise is Otto, the glass is Milo's and Ida stood on the bundles"], "Ida/Milo/Otto"),
        (["answer 1", "Milo, Ida", "Ida, Milo, Otto"], "Ida/Milo/Otto"),
        (
            ["answer 1", "Milo, Otto, Ida", "no, the bundles are Ida and the noise is Milo"],
            "Ida/Otto/Milo",
        ),
        (["answer 2", "on at midnight, off at 2pm"], "2:00/midnight"),
        (["answer 3", "mrs tibbets got two grand on oct 9"], "Verna/$2000/October"),
        (["answer 3", "it was Verna, not Otto"], "Verna"),
        (["answer 4", "she left him the photos"], "snapshots"),
        (["answer 4", "the big ant, at the Mill Bridge"], "giant"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_each_word_goes_into_the_blank_that_it_was_meant_for(lines, words):
    controller, moves, _ = typed(*lines)
    assert [word.split()[0] for word in controller.menu.filling.words] == words.split("/")
    assert not moves


def test_a_word_that_fits_no_blank_is_not_dropped_in_silence():
    controller, _, told = typed("I think Verna was paid in postage stamps last winter")
    assert controller.menu.filling.words == ("Verna Tibbets",) and "Nothing else" in told


def test_an_answered_question_can_be_answered_again_in_a_sentence():
    lines = (
        "answer 2 2:00 pm, midnight",
        "I was wrong, the lamps went off at 9pm and on at midnight",
    )
    assert typed(*lines)[0].menu.filling.words == ("9:00 pm", "midnight")


def test_a_theory_that_names_two_entries_puts_them_together():
    controller, _, _ = typed("the farmer's call was a fake, the road was under the slide")
    assert "the-farmers-call" in controller.session.state.case.broken


def test_whoever_only_doubts_an_entry_has_to_find_the_proof():
    controller, moves, _ = typed("the farmer's call was a fake")
    assert controller.menu.prompt.endswith("and what else?") and not moves


@pytest.mark.parametrize(
    "line", ["you weren't in bed", "you're lying about the house", "Ida was never in bed"]
)
def test_the_game_never_finds_the_proof_for_a_bare_denial(line):
    controller, _, _ = typed(line)
    assert not controller.session.state.case.broken and controller.session.state.clock.now == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["In bed? Then who is in the cab log?"],
        ["that was your yellow raincoat at the docks"],
        ["show the cab log to Ida", "the bed one"],
        ["show the cab log to Ida against 1", "no, against the bed story"],
    ],
    ids=str,
)
def test_an_objection_finds_its_statement(lines):
    assert typed(*lines)[1] == ["show:ida the-cab-log idas-night-2"]


def test_an_entry_that_is_only_named_is_still_aimed_by_the_player():
    controller, moves, _ = typed("show Ida the cab log")
    assert "which of Ida's statements" in controller.menu.prompt and not moves


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("ask Ida about the clay", "The cat brings it in."),
        ("Ida, how was your childhood?", "born in a trunk"),
        ("ask Ida about the weather", "nothing about the weather"),
        ("go to the Post Office", "It opens at noon."),
        ("impound my old tractor wheels", "not something you can do"),
        ("repair my old tractor", "no way to repair your old tractor"),
        ("the weather had turned by then", "That may be so"),
    ],
)
def test_a_line_gets_the_nearest_honest_reply(line, told):
    controller, _, said = typed(line)
    assert told in said and controller.session.state.clock.now == 0


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["press 2"], "press-on:ida idas-night-2"),
        (["stake the place out"], "do:settle-in-behind-the-barrels"),
        (["call Mrs C Tredwell"], "enter:dial-a-number 555-0175"),
        (
            ["look up Stroh in the register", "and Vedder"],
            "enter:look-in-the-register Vedder",
        ),
        (
            ["dial a number", "look up Vedder in the register"],
            "enter:look-in-the-register Vedder",
        ),
        (["go after the van", "don't turn round yet"], "do:keep-your-eyes-front"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_line_makes_the_move_that_its_moment_gives_it(lines, move):
    assert typed(*lines)[1] == [move]


def test_letting_somebody_out_is_not_letting_the_case_go():
    assert not typed("let him out")[0].menu.prompt and typed("let it go")[0].menu.prompt


@pytest.mark.parametrize("line", ["never mind, press 1", "forget it. press 1"])
def test_a_half_made_answer_is_dropped_for_another_command(line):
    assert typed("answer 1", "Ida", line)[1] == ["press-on:ida idas-night-1"]


def test_a_word_straight_after_a_wrong_answer_takes_the_place_of_one():
    controller, _, _ = typed("answer 4 left thumb, the pier", "the snapshots")
    assert controller.menu.filling.words == ("snapshots", "the pier")


def test_a_question_for_somebody_fills_no_blank():
    for line in ("Ida, who took the snapshots at the pier?", "was it the snapshots, at the pier?"):
        controller, moves, _ = typed(line)
        assert not (controller.menu.filling or any(m.startswith("answer") for m in moves))


def test_no_drops_a_sentence_that_has_been_read_back():
    assert not typed("answer 2", "2pm, midnight", "no")[0].menu.prompt


TRIAL = load("""\
    # The Trial
    guilty: Ida
    ## Place: The Yard
    with: Ida
    clue: The glove, The stub, The letter
    ## Suspect: Ida
    ## Suspect: Otto
    ## Clue: The glove
    ## Clue: The stub
    ## Clue: The letter
    ## Challenge: Was she there?
    answered by: The glove
    ## Challenge: Why?
    answered by: The letter
    """)


def accusing(*lines):
    controller = Controller(Session.begin(TRIAL, TRIAL.cast(), 1, rehearsal=True))
    for line in ("accuse Ida", *lines):
        controller.type(line)
    return controller


def test_one_answer_to_the_defense_is_changed_and_the_other_is_kept():
    controller = accusing("the stub", "the letter", "change my first answer to the glove", "yes")
    assert controller.view.ending.result == "solved"


def test_plain_mode_echoes_an_offering_and_lists_the_notebook_once(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", StringIO("accuse Ida\nstub\n"))
    play_plain(Controller(Session.begin(TRIAL, TRIAL.cast(), 1, rehearsal=True)))
    last = capsys.readouterr().out.partition("You have offered: The stub.")[2]
    assert "Challenge 2 of 2" in last and "as before" in last and "The glove" not in last


def test_plain_mode_shows_the_list_that_half_a_theory_opens(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", StringIO("I think Verna was paid in stamps last winter\n"))
    play_plain(typed()[0])
    assert "Which thing?" in capsys.readouterr().out


def test_a_question_of_the_accusation_answers_to_its_other_names():
    loaded = load("""\
        # The Landing
        ## Place: The Office
        clue: The note
        ## Clue: The note
        ## Question: Which pier?
        choices: Pier Nine, Pier Ten
        answer: Pier Nine
        aka: call the judge
        """)
    controller = Controller(Session.begin(loaded, loaded.cast(), 1, rehearsal=True))
    controller.type("call the judge")
    assert controller.menu.prompt == "Which pier?"
