"""Stakes, what the other side does about them, and the finale that can be lost."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.commands.controller import Controller
from solo.engine.events import DEAL
from solo.rulebooks import REGISTRY, rulebook
from solo.session.session import Session
from solo.workbench.check import check_episode
from tests.support import Play, bakery, foe_field, load

CASE = """
# The Ledger
rules: {rules}
clock: 1:00 pm
hours: 6
guilty: Vic
oracle: off
waive: no reasoning

## Suspect: Vic
cornered: The Last Stand

## Stake: The cat is fed
until: 3:00 pm
won: It says nothing about it.
lost: It moves next door.

It has been shut in since noon.

## Stake: The ledger is saved
known: has The tip
won if: has The ledger
won: Vic hears it read aloud.

## Beat: Smoke
when: has The tip
delay: 45 minutes
threatens: The ledger is saved
unless: has The ledger
warning: Somebody starts to dial.

It is ash.
lose: The ledger is saved

## Place: The Office
with: Vic
- Ask around
  clue: The tip
- Feed the cat
  win: The cat is fed

## Place: The Depot
- Open the stove
  if: not lost The ledger is saved
  clue: The ledger

## Challenge: Who says so?
answered by: The tip

## {kind}: The Last Stand
{foe}: Vic
{outcomes}

## Ending: Booked
verdict: conviction
"""


def case(rules="mean-streets", kind=None):
    contests = rulebook(rules).contests
    kind = kind or next(k for k in contests if k in ("fight", "chase", "battle"))
    best, *rest = contests[kind].SCENE.outcomes()
    outcomes = "\n".join([f"{best}: arrest: Vic", *(f"{each}: escape: Vic" for each in rest)])
    return CASE.format(rules=rules, kind=kind, foe=foe_field(rules, kind)[0], outcomes=outcomes)


def stakes(play):
    return {stake.name: (stake.won, stake.due) for stake in play.view.stakes}


def playtest(tmp_path, text, *flags):
    (path := tmp_path / "ledger.md").write_text(text)
    args = ["playtest", str(path), "--runs", "20", "--jobs", "1", "--json", *flags]
    return json.loads(CliRunner().invoke(solo, args).stdout)


def test_a_stake_is_on_the_board_once_known_and_shows_how_long_there_is():
    play = Play(case()).do("clock")
    assert stakes(play) == {"The cat is fed": (None, "3:00 pm")} and "shut in" in play.text
    play.do("do:ask-around")
    assert stakes(play)["The ledger is saved"] == (None, "1:45 pm") and "to dial" in play.text


def test_the_other_side_acts_when_its_time_is_up_wherever_the_hero_is():
    play = Play(case()).do("clock").do("do:ask-around").do("wait")
    assert stakes(play)["The ledger is saved"][0] is None
    play.do("go:the-depot")
    assert stakes(play)["The ledger is saved"] == (False, "")
    assert play.text.index("It is ash") < play.text.rindex("The Depot")
    assert "do:open-the-stove" not in play.ids


def test_a_threat_that_is_met_in_time_never_plays():
    play = Play(case()).do("clock").do("do:ask-around").do("go:the-depot").do("do:open-the-stove")
    assert stakes(play.do("wait"))["The ledger is saved"] == (True, "") and "ash" not in play.story


def test_a_stake_is_lost_to_the_clock_after_a_warning_and_stays_lost():
    play = Play(case()).do("clock").do("wait").do("wait")
    assert "you have until 3:00 pm" in play.text
    assert stakes(play.do("wait").do("wait"))["The cat is fed"][0] is None
    assert stakes(play.do("wait").do("do:feed-the-cat"))["The cat is fed"][0] is False


def test_a_sealed_epilogue_says_how_each_stake_fell_and_keeps_its_story_back():
    play = Play(case()).do("clock").do("do:feed-the-cat").do("do:ask-around").do("let-go", "yes")
    told = [(stake.name, stake.won, stake.text) for stake in play.view.ending.stakes]
    assert told == [("The cat is fed", True, ""), ("The ledger is saved", False, "")]
    assert "Won: The cat is fed. It says nothing about it." in play.do("reveal").text


@pytest.mark.parametrize("limit", ["", "until: 1:10 pm\n"])
def test_a_stake_that_was_never_announced_is_missed_and_not_lost(limit):
    text = case().replace("known: has The tip\n", f"known: has The tip\n{limit}")
    play = Play(text).do("clock").do("do:feed-the-cat")
    assert "ledger is saved" not in play.do("go:the-depot").text
    assert "ledger is saved" not in play.do("let-go", "yes").text
    assert "1 stake that you never heard of" in play.do("reveal").text
    assert [stake.name for stake in play.view.stakes] == ["The cat is fed"]


def test_a_stake_that_was_never_announced_still_spoils_a_clean_game(tmp_path):
    hidden = case().replace("known: has The tip\nwon if: has The ledger", "known: never")
    hidden = hidden.replace("threatens: The ledger is saved\n", "")
    hidden = hidden.replace("lose: The ledger is saved\n", "")
    figures = playtest(tmp_path, hidden.replace("until: 3:00 pm", "otherwise: won"))
    assert figures["results"]["solved"] and not figures["clean"]


@pytest.mark.parametrize("rules", REGISTRY)
def test_in_every_rulebook_a_proved_case_is_only_partial_if_the_culprit_gets_away(rules, tmp_path):
    assert not check_episode(load(case(rules)), "ledger.md").problems
    unlucky = playtest(tmp_path, case(rules), "--fail-rolls")
    # The other side can still fumble.
    assert unlucky["proved"] == 20 and unlucky["results"]["partial"] >= 15
    titles = {ending["title"] for ending in unlucky["endings"] if ending["result"] == "partial"}
    assert titles == {"The One That Got Away"}


def test_a_game_is_clean_only_with_the_arrest_and_every_stake(tmp_path):
    easy = (
        case()
        .replace("won if: has The ledger", "won if: has The tip")
        .replace("until: 3:00 pm", "otherwise: won")
    )
    detective, quitter = (
        playtest(tmp_path, easy, "--bot", bot) for bot in ("detective", "quitter")
    )
    assert detective["stakes"] == {"The cat is fed": 1, "The ledger is saved": 1}
    assert detective["clean"] == detective["results"]["solved"] > quitter["clean"] + 3
    assert quitter["proved"] == 20
    hard = playtest(tmp_path, case())
    assert hard["results"]["solved"] > 0 == hard["clean"]


def test_check_tells_of_a_stake_that_cannot_be_won():
    text = case().replace("  win: The cat is fed", "  The cupboard is bare.")
    (problem,) = check_episode(load(text), "ledger.md").problems
    assert problem.line == 13 and "can never be won" in problem.message


def test_a_flag_may_still_begin_with_won_or_lost():
    scene = "# T\n## Scene: A\nset: lost the tail\nLose: that is the way of it.\n"
    play = Play(f"{scene}\n- Go\n  if: lost the tail\n  go: A\n")
    assert play.ids == ["do:go"] and "Lose: that is" in play.story


def test_the_epilogue_gives_a_command_that_deals_the_same_game():
    first = CliRunner().invoke(solo, ["play", "two-coats", "--json"], input="clock\n1\n1\n1\n")
    session = Session.resume(Path(json.loads(first.stdout.splitlines()[0])["save"]))
    command = session.game.deal
    session.close()
    again = CliRunner().invoke(solo, [*command.split()[1:], "--json"], input="clock\n1\n1\n1\n")
    texts = [
        [json.loads(line)["text"] for line in run.stdout.splitlines()] for run in (first, again)
    ]
    assert texts[0] == texts[1]
    loaded = load(case())
    controller = Controller(Session.begin(loaded, loaded.cast(), seed=7))
    for line in ("clock", "let-go", "yes"):
        controller.type(line)
    assert dict(controller.view.ending.figures)[DEAL] == "solo play episode.md --hero dace --seed 7"


@pytest.mark.parametrize("form", ["markdown", "html", "lonelog"])
def test_an_export_tells_of_stakes_questions_and_what_was_struck_out(form):
    text = bakery(
        "## Challenge: How", "## Stake: The safe\nwon if: has The call\n\n## Challenge: How"
    )
    loaded = load(text)
    controller = Controller(Session.begin(loaded, loaded.cast(), seed=1))
    lines = "1; look at doors; look in cellar; dial 0142; go flat; ask ana where she was"
    for line in (*lines.split("; "), "answer 1 boris, front door", "show apron to ana against 2"):
        assert not controller.type(line).error
    controller.session.close()
    told = (
        CliRunner().invoke(solo, ["export", str(controller.session.path), "--format", form]).stdout
    )
    own = ("[Thread:The safe|Won]", "Struck out") if form == "lonelog" else ("You were wrong",)
    for words in (*own, "Who was here after closing?", "Only Boris has"):
        assert words in told
    assert "[person]" not in told.replace("\\", "")
