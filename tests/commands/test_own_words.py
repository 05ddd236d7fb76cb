"""Theories, retorts and evidence, put in a player's own words."""

import pytest

from solo.commands.controller import Controller
from solo.session.session import Session
from tests.support import bakery, load

TO_ANA = "clock; look at the doors; look in the cellar; read the order book"


def after(lines):
    loaded = load(bakery())
    controller = Controller(Session.begin(loaded, loaded.cast(), seed=1, rehearsal=True))
    for line in (*TO_ANA.split("; "), *lines.split("; ")):
        reply = controller.type(line)
        assert not reply.error, (line, reply.error)
    return controller


@pytest.mark.parametrize(
    "line",
    [
        "you say you were in bed, but your apron was black with coal",
        "you weren't in bed: I found the sooty apron",
        "show her the coal on the apron; 2",
        "your apron is in the cellar, black with coal; 2",
        "show ana something; the one black with coal; 2",
    ],
)
def test_evidence_may_be_named_by_what_it_says(line):
    assert "ana-in-bed" in after(f"go see ana; where were you?; {line}").session.state.case.broken


@pytest.mark.parametrize(
    "lines",
    [
        "Ana climbed in through the hatch; yes",
        "answer who was here after closing; ana; the old coal chute; yes",
    ],
)
def test_a_theory_is_read_back_and_then_counts(lines):
    controller = after(f"go see ana; where were you?; {lines}")
    assert controller.view.questions[0].entry == "the-baker-came-back"


def test_a_pair_can_be_named_at_once_from_the_list():
    controller = after("put two and two together; the apron and the locked doors")
    assert controller.session.moves[-1].picks == ("sooty-apron", "the-locked-shop")


def test_the_case_board_is_not_letting_the_case_go():
    assert after("look").type("case board").panel == "notes"


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("coax the dog", "do:coax-deacon-over-to-the-laundry"),
        ("take deacon to the laundry", "do:coax-deacon-over-to-the-laundry"),
        ("get the clerk to gossip", "do:get-the-clerk-to-gossip"),
    ],
)
def test_a_name_and_its_sort_are_one_and_no_combination_is_spent_by_accident(line, move):
    loaded = load("""
        # T
        ## Scene: A
        A dog named Deacon lies across the door.

        - Coax Deacon over to the laundry
        - Get the clerk to gossip
          roll: dress sense
        - Leave
          go: A
    """)
    controller = Controller(Session.begin(loaded, loaded.cast(), seed=1, rehearsal=True))
    assert not controller.type(line).error
    assert controller.session.moves[0].option == move


@pytest.mark.parametrize(
    ("line", "gave_up"),
    [("put it down, Vic", False), ("put my hands up", True), ("surrender", True)],
)
def test_a_fight_is_never_given_up_on_a_loose_match(line, gave_up):
    loaded = load("""
        # T
        oracle: off
        ## Cast: Vic
        ## Fight: A
        foes: Vic
        won: Over
        lost: Over
        ## Ending: Over
        result: failed
    """)
    controller = Controller(Session.begin(loaded, loaded.cast(), seed=1, rehearsal=True))
    controller.type(line)
    assert ("surrender" in [move.option for move in controller.session.moves]) == gave_up


def test_a_synonym_in_a_theory_is_not_taken_for_a_word():
    loaded = load(bakery("things: key", "things: key, sedan"))
    controller = Controller(Session.begin(loaded, loaded.cast(), seed=1, rehearsal=True))
    controller.type(f"{TO_ANA}; go see ana; where were you?")
    controller.type("I think Ana was driving at the hatch")
    assert controller.menu.filling.words == ("Ana Roth", "hatch")


def test_a_question_about_someone_absent_is_put_to_whoever_is_here():
    controller = after("go see ana; was Boris here last night?")
    assert controller.session.moves[-1].picks == ("boris-klee",)
