"""Each kind of line that a newcomer types, and the wrong move that it must never make."""

import pytest

from solo.commands.controller import Controller
from solo.session.session import Session
from tests.support import load

HOUSE = load("""\
    # T
    guilty: Ray
    oracle: off
    hours: 9
    ## Suspect: Ray Voss
    role: the lodger
    - Break it to Ray that his dog is lost
      Ray: Not Deacon.
    - Ask Ray about his cousin, who has moved out
      Ray: Good riddance.
    - About Tuckett
      asked: Tuckett
      Ray: He owes me.
    - About Loach
      asked: Loach
      Ray: Never met him.
    ## Witness: Merle Tuckett
    ## Witness: Barney Loach
    ## Witness: Ida Brill
    ## Witness: Marge
    ## Place: The Hall
    with: Ray
    A racing shell hangs from the rafters. A letter for Tuckett lies under a brass lamp.
    clue: The snow at two, The block sheet, The wax seal
    - Look at the boat in the rafters
      takes: 5 minutes
      Dry.
    - Examine the letter
      Unopened.
    - Set the trap
      takes: 20 minutes
      It is set.
    - Dial a number
      typed: 555-0129
      Nobody is in.
    - Go after the prowler
      go: The Porch
    - Watch the gate
      go: The Gate
    - Step outside with Ray
      go: The Brawl
    ## Scene: The Porch
    - Walk her to Marge's place, canaries and all
      takes: 35 minutes
    - Bolt the door
    ## Stakeout: The Gate
    target: Ray
    ## Fight: The Brawl
    foes: Ray
    ## Place: The Roof
    lead: Have the snow measured on the roof
    aka: send a man up with the ruler
    takes: 20 minutes
    ## Place: The Shop
    lead: Call on the dress maker
    with: Brill
    takes: 15 minutes
    ## Clue: The snow at two
    about: Marge
    Four inches.
    ## Clue: The block sheet
    The bridge house is 555-0129. The drugstore is 555-0130.
    ## Clue: The wax seal
    things: seal, ruler, lamp
    Its number is 4471.
    ## Deduction: The visitor
    from: The wax seal, The block sheet
    ask: Who came up to see the visitor?
    says: It is [Ray], who is given away by the [seal].
    """)
BACK = "go to the shop; go back"


def after(lines=""):
    controller = Controller(Session.begin(HOUSE, HOUSE.cast(), 1, rehearsal=True))
    for line in filter(None, f"1; {lines}".split("; ")):
        assert not controller.type(line).error, line
    return controller


def moves_of(controller, line):
    before = len(controller.session.moves)
    controller.type(line)
    return ", ".join(" ".join((m.option, *m.picks)) for m in controller.session.moves[before:])


def reply_to(line):
    reply = after().type(line)
    return " ".join((reply.error, *(event.text for event in reply.events)))


@pytest.mark.parametrize(
    ("earlier", "line", "move"),
    [
        ("", "let's send a man up with a ruler", "go:the-roof"),
        ("", "measure the snow", "go:the-roof"),
        ("go after the prowler", "get your coat, you're staying with Marge", "canaries-and-all"),
        ("", "spring the trap", "set-the-trap"),
        ("", "break the news", "that-his-dog-is-lost"),
        ("", "I hear your cousin has gone", "who-has-moved-out"),
        ("", "ask Ray about Tuckett", "ask:ray-voss merle-tuckett"),
        ("", "call the bridge house", "enter:dial-a-number"),
        ("", "take the seal to Ray", "show:ray-voss the-wax-seal"),
        (BACK, "take the seal back to Brill", "go:the-shop"),
        ("go to the shop", "go confront Ray", "go:the-hall"),
        ("go to the shop", "nobody's watching Ray, rush back to the hall", "go:the-hall"),
        ("watch the gate; 1", "go round the back", "shift"),
        ("watch the gate; 1", "sneak down the rocks", "closer"),
        ("watch the gate; 1", "don't move a muscle", "hold"),
        ("watch the gate; 1", "feed the ducks like a regular", "cover"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_line_does_what_was_meant_at_once(earlier, line, move):
    assert moves_of(after(earlier), line).endswith(move)


@pytest.mark.parametrize(
    ("earlier", "line", "offered"),
    [
        ("step outside with Ray", "press him on the letter", "Talk"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_costly_guess_is_asked_about(earlier, line, offered):
    controller = after(earlier)
    assert not moves_of(controller, line)
    assert controller.asking[0].label.startswith(offered)


def test_someone_whom_the_story_has_not_named_is_no_subject():
    assert "Never met him" not in reply_to("ask Ray about Loach")


def test_going_back_to_do_what_is_a_lead_makes_one_trip():
    assert moves_of(after("go to the shop"), "go back and measure the snow") == "go:the-roof"
    assert moves_of(after(), "go measure the snow; go to the shop") == "go:the-roof, go:the-shop"


@pytest.mark.parametrize(
    "line", ["It's Ray, because of the seal, not the ruler", "what I saw was Ray with the seal"]
)
def test_a_theory_is_an_answer_and_no_question_to_whom_it_names(line):
    controller = after()
    assert not moves_of(controller, line)
    assert "It is Ray Voss, who is given away by the seal" in controller.menu.prompt


def test_an_order_never_opens_a_question_that_shares_its_words():
    controller = after()
    controller.type("signal the visitor to come up")
    assert not controller.menu.filling


def test_an_open_question_goes_to_the_notebook_and_never_to_the_oracle():
    controller = after("measure the snow")
    assert "4471" in controller.type("what number is on the seal?").events[0].text
    assert "oracle" not in controller.type("why do fools fall in love?").error
    assert "oracle" in controller.type("are owls wise?").error


def test_a_look_at_scenery_names_the_option_beside_it():
    assert "You could: Look at the boat" in reply_to("inspect the racing shell")
