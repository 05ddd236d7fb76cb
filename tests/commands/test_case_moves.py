"""Sentences, statements, typed answers and unlisted places, all by typed lines."""

from pathlib import Path

import pytest

from solo.commands.controller import Controller
from solo.library.shows import load_show
from solo.session.session import Session
from tests.support import words_of

BAKERY = load_show(Path(__file__).parent.parent / "episodes" / "bakery.md")
QUESTION = "who-was-here-after-closing"
SHOP = "1; look at doors; look in cellar; read order book"
FLAT = f"{SHOP}; go flat; ask ana where she was"
CALLED = f"{SHOP}; dial 555-0142"
TRIAL = f"{CALLED}; go tram depot; ask for report; accuse ana; apron"


def after(lines):
    controller = Controller(Session.begin(BAKERY, BAKERY.cast(), 1, rehearsal=True))
    for line in lines.split("; "):
        assert not controller.type(line).error, line
    return controller


def written(move):
    return " ".join(filter(None, (move.option, move.text, *move.picks)))


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (f"{FLAT}; answer {QUESTION} Ana Roth, coal chute", "ana-roth coal-chute"),
        (f"{FLAT}; answer 1 ana, chute", "ana-roth coal-chute"),
        (f"{FLAT}; answer the baker, hatch", "ana-roth hatch"),
        (f"{FLAT}; answer ana hatch", "ana-roth hatch"),
        (f"{FLAT}; answer after closing: boris, front door", "boris-klee front-door"),
        (f"{FLAT}; answer who was here ana, sky", "ana-roth skylight"),
        (f"{FLAT}; Ana got in by the coal chute.", "ana-roth coal-chute"),
        (f"{FLAT}; I think Boris got in by the front door", "boris-klee front-door"),
        (f"{FLAT}; answer Ana climbed through the hatch; yes", "ana-roth hatch"),
        (f"{FLAT}; think; an; hat; yes", "ana-roth hatch"),
        (f"{FLAT}; answer 1; ana, hatch; yes", "ana-roth hatch"),
        (f"{FLAT}; answer 1 ana; hatch; yes", "ana-roth hatch"),
        (f"{FLAT}; answer:{QUESTION}; pick:ana-roth; pick:hatch; pick:yes", "ana-roth hatch"),
    ],
    ids=lambda value: value.removeprefix(FLAT),
)
def test_a_sentence_is_completed(lines, move):
    assert written(after(lines).session.moves[-1]) == f"answer:{QUESTION} {move}"


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (f"{SHOP}; ask boris about ana", "do:boris-klee:ask-about-ana"),
        (f"{SHOP}; ask him about the flat", "ask:boris-klee the-flat"),
        (f"{SHOP}; ask about the apron", "ask:boris-klee sooty-apron"),
        (f"{SHOP}; ask boris about himself", "ask:boris-klee boris-klee"),
        (f"{FLAT}; ask her about the owner", "ask:ana-roth boris-klee"),
        (f"{FLAT}; Ana, do you pay rent?", "ask:ana-roth rent"),
        (f"{FLAT}; talk to ana; rent", "ask:ana-roth rent"),
        (f"{FLAT}; ask:ana-roth; pick:rent", "ask:ana-roth rent"),
        (f"{FLAT}; press 2", "press-on:ana-roth anas-evening-2"),
        (f"{FLAT}; press her on the key", "press-on:ana-roth anas-evening-3"),
        (f"{FLAT}; press ana about locking up", "press-on:ana-roth anas-evening-1"),
        (f"{FLAT}; show apron to ana against 2", "show:ana-roth sooty-apron anas-evening-2"),
        (f"{FLAT}; contradict 2 with the apron", "show:ana-roth sooty-apron anas-evening-2"),
        (f"{FLAT}; contradict bed with apron", "show:ana-roth sooty-apron anas-evening-2"),
        (f"{FLAT}; you're lying; apron; bed", "show:ana-roth sooty-apron anas-evening-2"),
        (CALLED, "enter:dial-a-number 555-0142"),
        (f"{SHOP}; call the number 555 0199", "enter:dial-a-number 555 0199"),
        (f"{SHOP}; enter 14-22-9", "enter:dial-a-number 14-22-9"),
        (f"{SHOP}; 0142", "enter:dial-a-number 0142"),
        (f"{SHOP}; dial; 1", "enter:dial-a-number 1"),
        (f"{SHOP}; dial a number; notes; map", "enter:dial-a-number map"),
        (f"{CALLED}; go to the tram depot", "go:the-tram-depot"),
        (f"{CALLED}; visit depot", "go:the-tram-depot"),
        (f"{CALLED}; car barn", "go:the-tram-depot"),
        (f"{CALLED}; go:the-tram-depot", "go:the-tram-depot"),
        (f"{TRIAL}; sack; 12:30; yes", "accuse ana-roth sooty-apron flour-sack 0030"),
        (f"{TRIAL}; flour, 12:30am; yes", "accuse ana-roth sooty-apron flour-sack 0030"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_line_makes_its_move(lines, move):
    assert written(after(lines).session.moves[-1]) == move


@pytest.mark.parametrize(
    ("lines", "line", "said"),
    [
        (FLAT, "answer 1 Ana, chimney", '"chimney" is not a thing'),
        (FLAT, "answer 1 Ana, hatch, key", '"key" is too many'),
        (FLAT, "Ana never got in by the hatch", ""),
        (FLAT, "ask ana about the weather", "nothing about the weather"),
        (FLAT, "contradict 2 with the moon", 'no "the moon"'),
        ("1; look at doors", "answer 1 Boris, key", "cannot settle"),
        ("1; look at doors", "answer", "Who was here after closing?"),
        (SHOP, "dial the butcher", ""),
        (SHOP, "go to the terminal", ""),
        (SHOP, "go to the deopt", ""),
        (SHOP, "x depot", ""),
    ],
    ids=lambda value: value[-30:],
)
def test_a_miss_is_free_and_gives_nothing_away(lines, line, said):
    controller = after(lines)
    before, reply = controller.session.state, controller.type(line)
    shown = f"{reply.error} {words_of(reply.events)} {controller.asking} {controller.completions()}"
    assert controller.session.state is before and said in shown and "Depot" not in shown
