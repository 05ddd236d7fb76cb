"""Lines that share few words with what they mean, and the ones that must still make no move."""

import ast
from pathlib import Path

import pytest

import solo.rulebooks
from solo.commands.blank_words import times_among
from solo.commands.controller import Controller
from solo.commands.english import english
from solo.engine.offers import Candidate
from solo.session.session import Session
from tests.support import bakery, load, words_of

STREET = load("""\
    # T
    guilty: Ray
    oracle: off
    hours: 9
    ## Witness: Mrs. Finch
    role: the neighbor
    - Ask Mrs. Finch what she heard
      clue: Up the shaft
    - Ask Mrs. Finch what she remembers
      Finch: A green car.
    - Ask Mrs. Finch how the thief escaped
      Finch: On foot, toward the pier and then the airport.
    - About the accident
      asked: accident
      Finch: Another time.
    ## Suspect: Ray Voss
    role: drives a cab
    - Ask Ray where he was
      clue: Ray's evening
    ## Place: The Yard
    with: Finch
    A dog named Deacon lies by a hydrant.
    clue: The red twine, The roses
    - Take Deacon to the laundry
      takes: 20 minutes
      He goes.
    - Look at the clock over the vault
      Nine.
    - Examine the vault door
      Bent.
    - Shift the vault door off the hat
      It moves.
    - Look under the mattress
      Lint.
    - Pull the fire alarm
      risk: illegal
      It rings.
    - Go after the prowler
      go: The Porch
    ## Scene: The Porch
    - Put your shoulder to the door
    - Walk over and knock
      go: The Yard
    ## Place: The Cab Stand
    with: Ray
    ## Place: The Airport
    opens: has The ticket
    ## Place: The Zoo
    opens: has The ticket
    ## Clue: The ticket
    ## Clue: The red twine
    ## Clue: The roses
    ## Clue: Up the shaft
    Deacon began to bark at midnight.
    ## Account: Ray's evening
    by: Ray
    - I drove a fare to the station.
    - I was in bed by eleven.
      broken by: Up the shaft
    """)
RAY = "what did you hear?; go to the cab stand; where were you?"
FLAT = "clock; look at doors; look in cellar; read order book; go see ana; where were you?"


def after(lines, loaded=STREET):
    controller = Controller(Session.begin(loaded, loaded.cast(), 1, rehearsal=True))
    for line in filter(None, lines.split("; ")):
        assert not controller.type(line).error, line
    return controller


def moves_of(controller, line):
    before = len(controller.session.moves)
    controller.type(line)
    return ", ".join(" ".join((m.option, *m.picks)) for m in controller.session.moves[before:])


@pytest.mark.parametrize(
    ("earlier", "line", "moves"),
    [
        ("", "take a closer look at the vault", "do:examine-the-vault-door"),
        ("", "use my strength to lift the door", "do:shift-the-vault-door-off-the-hat"),
        ("", "jiggle the mattress", "do:look-under-the-mattress"),
        ("", "check the clock, then the mattress", "-the-vault, do:look-under-the-mattress"),
        ("", "hey, I want to know about the getaway", "how-the-thief-escaped"),
        ("", "what do you remember about the accident?", "what-she-remembers"),
        ("", "what about the accident?", "ask:mrs-finch accident"),
        ("", "does this twine mean anything to you?", "show:mrs-finch the-red-twine"),
        ("", "I think the roses and the twine are connected", "connect the-roses the-red-twine"),
        ("go after the prowler", "knock on the door", "do:walk-over-and-knock"),
        (RAY, "go get Deacon and bring him here", "go:the-yard, do:take-deacon-to-the-laundry"),
        (RAY, "go back and fetch the dog", "go:the-yard, do:take-deacon-to-the-laundry"),
        (RAY, "confront him with the shaft about his bed story", "up-the-shaft rays-evening-2"),
        (f"{RAY}; tell Ray the neighbor heard the dog barking", "2", "shaft rays-evening-2"),
        (RAY, "which station did you drive the fare to?", "press-on:ray-voss rays-evening-1"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_loose_line_does_what_was_meant(earlier, line, moves):
    assert moves_of(after(f"1; {earlier}"), line).endswith(moves)


@pytest.mark.parametrize(
    ("earlier", "line"),
    [
        ("", "set off the alarm"),
        ("", "burn the mattress"),
        ("", "pet Deacon"),
        ("", "don't jiggle the mattress"),
        (RAY, "look under the mattress"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_risk_a_trip_or_another_deed_is_never_guessed(earlier, line):
    assert not moves_of(after(f"1; {earlier}"), line)


def test_the_reason_for_not_going_does_not_say_whether_a_place_exists():
    controller = after("1; how did the thief escape?")
    airport, pier, zoo, opera = (
        controller.type(f"go to the {place}").error for place in ("airport", "pier", "zoo", "opera")
    )
    assert airport == pier and "so far" in airport
    assert zoo == opera and "no lead" in zoo


def test_a_theory_may_come_in_any_order():
    controller = after(f"{FLAT}; the hatch is how Ana got inside", load(bakery()))
    assert controller.menu.filling.words == ("Ana Roth", "hatch")


def test_a_word_for_a_later_blank_is_kept_while_the_first_is_asked_for():
    controller = after(f"{FLAT}; answer 1", load(bakery()))
    assert "next blank" in controller.type("somebody used the hatch").error
    controller.type("ana")
    assert controller.menu.filling.words == ("Ana Roth", "hatch")


def test_half_a_name_does_not_beat_a_synonym():
    controller = after(FLAT, load(bakery("things: key", "things: key, company cab, hack")))
    controller.type("Ana got in by her own cab")
    assert {option.label for option in controller.asking} == {"company cab", "hack"}


def test_a_standing_command_may_be_a_sentence():
    controller = after("1")
    assert controller.type("so what clues do I have so far?").panel == "notes"
    assert "9:00 am" in words_of(controller.type("how much time do I have left?").events)


@pytest.mark.parametrize(
    ("scene", "line", "move"),
    [
        ("Interrogation: A\nsuspect: Vic", "get him a coffee", "coffee"),
        ("Shootout: A\nfoes: Vic", "create a distraction", "trick"),
        ("Shootout: A\nfoes: Vic", "calmly finish my coffee", "cool"),
        ("Stakeout: A\ntarget: Vic", "go back and fetch the dog", ""),
    ],
)
def test_a_contest_takes_other_words_for_its_moves(scene, line, move):
    controller = after("", load(f"# T\noracle: off\n## Cast: Vic\n## {scene}\n"))
    assert moves_of(controller, line) == move


def test_each_move_in_the_vocabulary_is_one_that_a_rulebook_names():
    files = Path(solo.rulebooks.__file__).parent.rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    # The choice of a clock and a second try at a roll are the engine's own.
    assert {*english().moves, *english().move_words} - named <= {"retry", "clock", "relaxed"}


def test_a_line_leaves_an_accusation_only_when_asked_back():
    controller = after(f"1; {RAY}; go back to the yard; accuse")
    assert moves_of(controller, "fetch Deacon to the laundry") == ""
    assert moves_of(controller, "yes") == "do:take-deacon-to-the-laundry"


def test_a_question_for_someone_who_is_away_never_breaks_in():
    loaded = load("""\
        # T
        oracle: off
        ## Suspect: Dolly Fontaine
        ## Place: Diner
        with: Dolly
        ## Place: Pier
        ## Place: Garage
        lead: Get a look at Dolly's car
        about: Dolly
        warrant: 30 minutes
        """)
    assert moves_of(after("go to the pier", loaded), "ask Dolly how she got a break") == ""


def test_the_last_statement_can_be_named_so():
    assert moves_of(after(f"1; {RAY}; press Ray"), "the last one").endswith("-2")


@pytest.mark.parametrize(
    ("said", "time"),
    [("half past six", "6:30 pm"), ("a quarter to one", "12:45 am"), ("at six", "6:00 pm")],
)
def test_a_time_in_words_is_the_whole_time(said, time):
    times = [Candidate(each, each) for each in ("6:00 pm", "6:30 pm", "12:45 am", "1:00 am")]
    assert [each.label for each in times_among(said, times)] == [time]


def test_words_thrown_back_are_no_command_of_their_own():
    controller = after("1")
    assert not controller.type("Nothing at all? Then what did you hear?").error
    assert controller.session.moves[-1].option.endswith("what-she-heard")


def test_a_theory_makes_no_roll():
    bank = load(
        "# T\noracle: off\n## Scene: Bank\n- Open the vault door\n  roll: toughness\n- Go\n"
    )
    assert moves_of(after("", bank), "I think a magnet opened the vault door") == ""


def test_rolling_up_a_window_rolls_no_dice():
    car = load("# T\noracle: off\n## Scene: Car\n- Shut and roll up the windows\n- Go\n")
    assert moves_of(after("", car), "roll up the windows and shut them").startswith("do:shut")
