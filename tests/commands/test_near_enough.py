"""Lines that come near one thing are taken for it, unless the guess would be dear."""

import pytest

from solo.commands.controller import Controller
from solo.commands.parser import parse
from solo.engine.actions import Go, Press
from solo.engine.showing import statements
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.session.session import Session
from solo.workbench.games import play_out, player_for
from tests.support import load

EPISODE = """\
# The Mill
guilty: Ida
hours: 6
oracle: off

## Place: The Yard
with: Ida, Otto
things: rope, ladder, crane
clue: Ida's night
clue: Mud

- Help her drag the barrier across
  It scrapes.
- Have your picture of the miller blown up
  takes: 20
  It is all dots.
- Blow up the safe
  risk: a bang
  Bang.
- Look in the 1957 directory
  typed: Ames
  Ames, of Tar Street.
- Look in the 1977 directory
  typed: Ames
  No Ames now.
- Give the password
  typed: biscuit
  It lets you in.
- Take Ida inside
  go: The Talk

## Suspect: Ida
- Ask Ida where she was
  Ida: In bed.
- About Otto
  asked: Otto
  Ida: He sweeps the rooms, badly.

## Suspect: Otto
- About visitors
  asked: visitors
  Otto: Only the baker.

## Account: Ida's night
by: Ida
- I locked up at nine.
  Ida: Both bolts.
- I never left my bed.
  broken by: Mud

## Clue: Mud
On her boots.

## Interrogation: The Talk
suspect: Ida

## Deduction: The signal
from: Mud, Ida's night
ask: Whom was Ida's lamp for?
says: It was meant for [Otto], by way of the [rope] and the [ladder].
"""


def typed(*lines):
    loaded = load(EPISODE)
    controller = Controller(Session.begin(loaded, loaded.cast(), 1, rehearsal=True))
    for line in ("clock", *lines):
        reply = controller.type(line)
    return controller, " ".join((reply.error, *(event.text for event in reply.events)))


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["help Ida with the barrier"], "It scrapes."),
        (["enlarge the photo"], "It is all dots."),
        (["look up Ames in 1977"], "No Ames now."),
        (["check the 1957 directory for Ames"], "Tar Street"),
        (["give the password", "the word is biscuit"], "It lets you in."),
        (["were there any visitors?"], "Only the baker."),
        (["ask Ida who sweeps"], "badly"),
        (["Ida, where were you when Otto came?"], "In bed."),
        (["press Ida", "the first one"], "Both bolts."),
        (["show Ida the mud", "statement 2"], "I never left my bed."),
        (["use the mud against her second statement"], "I never left my bed."),
        (["take Ida inside", "press 1"], "Both bolts."),
    ],
    ids=str,
)
def test_a_line_does_what_was_meant_at_once(lines, told):
    assert told in typed(*lines)[1]


@pytest.mark.parametrize(
    ("lines", "untold"),
    [
        (["fiddle with the safe"], "Bang."),
        (["give the password", "cake or biscuit"], "It lets you in."),
        (["look up Ames"], "Ames,"),
    ],
    ids=str,
)
def test_a_risk_a_list_of_guesses_and_two_open_meanings_are_not_taken(lines, untold):
    assert untold not in typed(*lines)[1]


def test_a_theory_fills_each_blank_by_its_place_in_the_sentence():
    controller, _ = typed("Ida's lamp was meant for Otto, by the rope and the ladder")
    assert controller.menu.filling.words == ("Otto", "rope", "ladder")


@pytest.mark.parametrize("yes", ["correct", "That's right!", "yes, lock it in", "final answer"])
def test_any_plain_yes_gives_the_answer(yes):
    assert "The signal" in [
        e.name for e in typed("answer 1", "Otto, rope, ladder", yes)[0].view.notebook
    ]


def test_a_word_that_fits_no_blank_keeps_those_before_it():
    controller, told = typed("answer 1", "Otto, the chimney")
    assert controller.menu.filling.words == ("Otto",) and "is not a thing" in told


def test_cancel_closes_every_open_list_and_back_closes_one():
    assert typed("answer 1", "Otto", "back")[0].menu.filling.words == ()
    assert not typed("answer 1", "Otto", "cancel")[0].menu.prompt


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["I suppose the word must be biscuit"], "It lets you in."),
        (["you really never left your bed?"], "I never left my bed."),
        (["hint", "more"], "again"),
        (["take Ida inside", "Ida, I already know all about it"], "Bluff"),
        (["take Ida inside", "give her a cup of coffee"], "Ease off"),
        (["hold on, let me drag that barrier over for you"], "It scrapes."),
    ],
    ids=str,
)
def test_a_line_is_weighed_against_every_move(lines, told):
    assert told in typed(*lines)[1]


def test_a_risky_move_that_is_only_likely_is_confirmed_first():
    controller, told = typed("dynamite that safe")
    assert "risky" in told and [o.label for o in controller.asking] == ["Blow up the safe"]


def test_a_no_and_another_word_mend_the_last_blank_that_it_fits():
    controller, _ = typed("answer 1", "Otto, rope, crane", "no, the ladder")
    assert controller.menu.filling.words == ("Otto", "rope", "ladder")


def test_a_question_can_be_put_again_to_somebody_else():
    assert "Ask Otto about Otto" in typed("ask Ida about Otto", "same for Otto")[1]


def test_evidence_goes_to_whoever_was_last_spoken_to():
    controller, _ = typed("ask Otto about visitors", "show the mud")
    assert controller.session.moves[-1].option == "show:otto"


def test_evidence_after_a_press_goes_against_that_statement():
    controller, _ = typed("press Ida on her bed", "show her the mud")
    assert controller.session.moves[-1].picks == ("mud", "idas-night-2")


def test_a_yes_takes_the_option_that_a_reply_has_just_named():
    assert "In bed." in typed("ask Ida about the weather", "ok, do that")[1]


def test_a_long_thought_spends_no_time_on_an_option_that_shares_its_words():
    controller, _ = typed("that picture of the miller looks wrong in the left corner somehow")
    assert controller.session.state.clock.now == 0


def test_a_sentence_with_its_parts_in_another_order_is_read_back_and_not_judged():
    controller, _ = typed("by way of Otto it was meant for the rope and the ladder")
    assert controller.menu.filling and controller.session.state.clock.now == 0


def test_a_whole_command_leaves_the_list_of_statements():
    controller, _ = typed("show Ida the mud", "show the mud to Otto")
    assert controller.session.moves[-1].option == "show:otto"


def test_every_plain_command_with_a_whole_name_means_just_that():
    loaded = load_show(find_episode("pilot"))
    session = Session.begin(loaded, loaded.cast(), 3, rehearsal=True)
    moves = play_out(session.game, player_for(session.game, "detective"), most=300).moves
    tried = 0
    for number, move in enumerate(moves[:60]):
        session.play(move)
        scope = Controller(session).scope()
        for line, meant in plain_commands(scope) if number % 6 == 5 else ():
            parsed, tried = parse(scope, line)[0], tried + 1
            assert parsed == meant or (meant is None and isinstance(parsed, list)), line
    assert tried > 100


def plain_commands(scope):
    turn = scope.turn
    yield from ((f"examine {entry.name}", None) for entry in scope.view.notebook)
    for offer in (offer for offer in scope.offers if not (offer.risk or offer.unlisted)):
        if isinstance(offer.action, Go):
            yield f"go {turn.title(turn.place(offer.action.place))}", offer.action
        if isinstance(offer.action, Press):
            who = offer.action.who
            for each in statements(turn, who).values():
                yield f"press {turn.name(who)} on {each.id[-1]}", Press(who, each.id)
