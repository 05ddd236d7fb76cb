import pytest

from solo.commands.controller import Controller
from solo.session.session import Session
from tests.support import load, words_of

BAR = """\
    # T
    guilty: Lola
    oracle: off
    hours: 9
    ## Suspect: Lola Vance
    aka: the singer
    She wears green.
    - Ask Lola about the watch
      Lola: It was a gift.
    - Ask Lola about last night
      clue: Lola's story
    ## Suspect: Vic Marlow
    - Ask Vic about the watch
      Vic: What watch?
    ## Place: The Blue Café
    with: Lola, Vic
    Smoke hangs low.
    clue: The motel key, The cold chop, The torn ticket, The torn sleeve
    notice: A ring on the bar.
    - Look at the table
      Crumbs.
    - Force the locker
      justice: +1
      It gives.
    - Shout at the barman
      He blinks.
    - Don't answer the telephone
      It stops.
    - Try the back door
      Locked.
    - Order a drink
      once: no
      Another.
    ## Place: The Starlite Motel
    ## Place: The Lighthouse
    takes: 2 hours
    ## Place: The Warehouse
    warrant: 30
    ## Clue: The motel key
    item: yes
    Room #4.
    ## Clue: The cold chop
    aka: pork
    ## Clue: The torn ticket
    ## Clue: The torn sleeve
    ## Claim: Lola's story
    by: Lola
    broken by: The motel key
    broken: She sits down.
    ## Deduction: He left in a hurry
    from: The cold chop, The torn ticket
    """


@pytest.fixture
def controller():
    loaded = load(BAR)
    controller = Controller(Session.begin(loaded, loaded.cast(), 1, rehearsal=True))
    controller.type("1")
    return controller


@pytest.mark.parametrize(
    ("line", "option", "picks"),
    [
        ("1", "do:look-at-the-table", ()),
        ("do:force-the-locker", "do:force-the-locker", ()),
        ("LOOK AT THE TABLE", "do:look-at-the-table", ()),
        ("x table", "do:look-at-the-table", ()),
        ("examine the tabel", "do:look-at-the-table", ()),
        ("exmaine table", "do:look-at-the-table", ()),
        ("table", "do:look-at-the-table", ()),
        ("force locker", "do:force-the-locker", ()),
        ("barman", "do:shout-at-the-barman", ()),
        ("try door", "do:try-the-back-door", ()),
        ("ask lola about the watch", "do:lola-vance:ask-lola-about-the-watch", ()),
        ("ask the singer about last nihgt", "do:lola-vance:ask-lola-about-last-night", ()),
        ("force it, the locker", "do:force-the-locker", ()),
        ("talk to Marlow", "do:vic-marlow:ask-vic-about-the-watch", ()),
        ("go to the motel", "go:the-starlite-motel", ()),
        ("go starlite", "go:the-starlite-motel", ()),
        ("break into the warehouse", "break-in:the-warehouse", ()),
        ("go warehouse", "go:the-warehouse", ()),
        ("go lighthouse", "go:the-lighthouse", ()),
        ("ask lola about the key", "ask:lola-vance", ("the-motel-key",)),
        ("search", "search", ()),
        ("search the cafe", "search", ()),
        ("z", "wait", ()),
        ("show key to lola", "show:lola-vance", ("the-motel-key",)),
        ("show vic the pork", "show:vic-marlow", ("the-cold-chop",)),
        ("connect chop and ticket", "connect", ("the-cold-chop", "the-torn-ticket")),
        ("put the chop and the ticket together", "connect", ("the-cold-chop", "the-torn-ticket")),
        ("chop + key", "connect", ("the-cold-chop", "the-motel-key")),
        ("accuse lola", "accuse", ("lola-vance",)),
        ("mark vic as lying", "mark", ("vic-marlow", "lying")),
        ("? Is it raining", "ask", ()),
        ("roll 2d6", "roll", ()),
        ("try juggling", "try", ()),
        ("note Lola limps", "note", ()),
    ],
)
def test_a_line_means_its_move(controller, line, option, picks):
    assert not controller.type(line).error
    made = (controller.session.menus or controller.session.moves)[-1]
    assert (made.option, made.picks) == (option, picks)


@pytest.mark.parametrize(
    "line",
    [
        "shoot barman",
        "examine locker",
        "locker",
        "answer the telephone",
        "kick the table",
        "don't force the locker",
        "show torn to lola",
        "watch",
        "motel",
        "xyzzy",
        "99",
        "roll 1000000d1000000",
        "9" * 5000,
        "²",
    ],
    ids=lambda line: line[:30],
)
def test_a_doubtful_line_costs_no_move(controller, line):
    before = controller.session.state
    assert controller.type(line).error
    assert controller.session.state is before and len(controller.session.moves) == 1


def test_a_question_back_takes_a_number_a_word_or_yes(controller):
    controller.type("watch")
    assert [o.label for o in controller.asking] == [
        "Ask Lola about the watch",
        "Ask Vic about the watch",
    ]
    assert "What watch?" in words_of(controller.type("2").events)
    controller.type("talk to lola")
    assert "a gift" in words_of(controller.type("watch").events)
    controller.type("examine locker")
    assert "It gives." in words_of(controller.type("yes").events)


def test_an_unknown_line_gets_suggestions(controller):
    assert controller.type("kick the table").error
    assert [option.label for option in controller.asking] == ["Look at the table"]
    assert "Look at the table" in controller.type("xyzzy").error and not controller.asking


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("l", "Smoke hangs low."),
        ("x smoke", "Smoke hangs low."),
        ("x lola", "She wears green."),
        ("examine key", "Room #4."),
        ("i", "The motel key"),
        ("notes", "The cold chop"),
        ("ntoes", "Open leads"),
        ("sheet", "Toughness"),
        ("map", "The Starlite Motel (new, 30 min)"),
        ("help", "show X to Y"),
    ],
)
def test_looking_moves_nothing(controller, line, shown):
    assert shown in words_of(controller.type(line).events)
    assert len(controller.session.moves) == 1


def test_again_repeats_the_move_and_not_the_number(controller):
    controller.type("drink")
    assert "Another." in words_of(controller.type("g").events)
    controller.type("1")
    assert controller.type("again").error


def test_words_pick_within_a_menu_and_undo_takes_the_whole_move_back(controller):
    before = controller.view
    for line in ("two and two", "pork", "ticket"):
        assert not controller.type(line).error
    assert controller.view.notebook[-1].name == "He left in a hurry"
    assert controller.type("undo").rewound and controller.view == before


def test_undo_in_a_menu_only_steps_back_and_otherwise_names_the_move(controller):
    controller.type("x table")
    controller.type("connect")
    assert (
        not controller.type("undo").error
        and not controller.menu.prompt
        and len(controller.session.moves) == 2
    )
    assert words_of(controller.type("undo").events) == "You take back: Look at the table"
