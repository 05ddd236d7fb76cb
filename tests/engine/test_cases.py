from pathlib import Path

import pytest

from solo.engine import evidence
from solo.library.shows import load_show
from tests.support import Play, load
from tests.workbench.episodes import edited

EPISODES = Path(__file__).parent.parent / "episodes"


def bath():
    game = Play(load_show(EPISODES / "known-killer.md")).do("clock")
    for option in ("read-the-report", "look-at-the-tap", "basil-thorne:ask-basil-where-he-was"):
        game.do(f"do:{option}")
    return game.do("go:the-doctors-office").do("do:ask-how-he-fixed-the-time")


def harbor(way_in="go", rig="pass"):
    game = Play(load_show(EPISODES / "shipment.md"), rig=rig).do("clock")
    game.do("do:read-the-order-book").do("do:skipper-dunn:ask-dunn-about-his-week")
    game.do(f"{way_in}:the-harbor-office").do("do:study-the-chart").do("do:check-the-almanac")
    return game.do("do:read-the-dry-dock-list")


def confronted(game):
    return game.do("go:the-chandlers").do("show:skipper-dunn", "the-dry-dock-list")


PROOF = ("the-chart", "the-almanac", "dunns-story", "rest")


def test_a_known_killers_true_alibi_falls_with_the_time_of_death():
    game = bath().do("connect", "the-running-tap", "timed-by-warmth")
    assert [event.kind for event in game.last] == ["move", "deduction"]
    game.do("connect", "she-died-at-ten", "the-body-was-kept-warm")
    assert "Nearer eight" in game.text
    game.do("accuse")
    assert game.menu.prompt.startswith("Challenge 1 of 2: How was the doctor fooled?")
    game.do("pick:the-body-was-kept-warm").do("pick:she-died-at-eight").do("pick:rest")
    assert (game.state.story.ending.result, game.state.story.ending.verdict) == (
        "solved",
        "conviction",
    )


def test_a_shipments_place_and_night_are_worked_out():
    game = confronted(harbor()).do("accuse", "pier-five", "wednesday", *PROOF)
    assert game.state.story.ending.result == "solved"
    assert game.state.story.ending.proof[:2] == ["Which pier? Pier Five.", "What night? Wednesday."]


def test_a_claim_looks_like_any_clue_until_it_is_broken():
    game = bath()
    claim = next(entry for entry in game.view.notebook if entry.id == "she-died-at-ten")
    assert not claim.broken_by and "claim" not in str(game.view).lower()
    game.do("connect", "she-died-at-ten", "the-running-tap")
    claim = next(entry for entry in game.view.notebook if entry.id == "she-died-at-ten")
    assert claim.broken_by == "the-body-was-kept-warm"


def test_a_wrong_pairing_costs_minutes_and_a_known_one_does_not():
    game = bath().do("connect", "the-running-tap", "timed-by-warmth")
    before = game.state.clock.now
    assert game.do("connect", "timed-by-warmth", "the-running-tap").state.clock.now == before
    assert (
        game.do("connect", "the-running-tap", "basil-was-home-until-nine").state.clock.now
        == before + 5
    )


def test_a_liar_must_be_faced():
    game = harbor().do("connect", "dunns-story", "the-dry-dock-list")
    assert "Skipper Dunn" in game.text and not game.state.case.broken
    assert "So she floats" in confronted(game).text


@pytest.mark.parametrize(
    ("evidence", "verdict", "result"),
    [
        (("the-chart", "-", "-"), "plea", "partial"),
        (("the-almanac", "the-chart", "the-order"), "lucky guess", "partial"),
    ],
)
def test_the_right_answer_without_the_proof_is_partial(evidence, verdict, result):
    ending = harbor().do("accuse", "pier-five", "wednesday", *evidence, "rest").state.story.ending
    assert (ending.verdict, ending.result) == (verdict, result)


def test_a_wrong_answer_allows_one_more_for_partial_at_best():
    def once_wrong():
        return confronted(harbor()).do("accuse", "pier-two", "wednesday", *PROOF)

    assert not once_wrong().state.story.ending
    assert (
        once_wrong().do("accuse", "pier-five", "wednesday", *PROOF).state.story.ending.verdict
        == "plea"
    )
    assert (
        once_wrong().do("accuse", "pier-five", "monday", *PROOF).state.story.ending.result
        == "failed"
    )
    assert once_wrong().do("let-go", "yes").state.story.ending.verdict == "wrong person"


def test_a_warrant_costs_time_and_a_break_in_risks_the_evidence():
    assert harbor("go").state.clock.now - harbor("break-in").state.clock.now >= 60
    for face, result in ((3, "solved"), (4, "partial")):
        game = confronted(harbor("break-in"))
        game.state.luck.rig = ""
        assert (
            "unlawfully"
            in game.do("accuse", "pier-five", "wednesday").option("pick:the-chart").risk
        )
        game.do("accuse", "pier-five", "wednesday", *PROOF, dice=[face])
        assert game.state.story.ending.result == result


def test_a_missed_clue_is_phoned_in_two_hours_later():
    game = harbor(rig="fail").do("accept")
    missed = game.state.clock.now
    while "the-dry-dock-list" not in game.state.case.notebook:
        game.do("wait")
    assert game.state.clock.now - missed == 120
    assert "came out of dry dock" in game.text


def test_when_time_is_up_the_player_must_accuse_or_let_it_go():
    game = bath()
    while game.view.clock.left:
        game.do("wait")
    assert game.ids == ["accuse", "let-go"]
    assert "Time is up" in game.text
    assert game.do("let-go", "yes").state.story.ending.result == "failed"


def test_a_relaxed_clock_halves_costs_and_is_noted():
    game = Play(load_show(EPISODES / "known-killer.md")).do("relaxed")
    assert game.option("go:the-doctors-office").minutes == 15
    assert "relaxed clock" in dict(game.do("let-go", "yes").state.story.ending.figures)["Time"]


def test_hints_nudge_in_steps_and_are_counted():
    game = bath()
    hints = [game.do("hint").text for _ in range(4)]
    assert "tap" not in hints[0] and "tap" in hints[1] and "warmth" not in hints[1]
    assert "warmth" in hints[2] and hints[3] == hints[2]
    ending = game.do("let-go", "yes").do("reveal").state.story.ending
    assert dict(ending.figures)["Hints"] == "3"
    assert {"The body was kept warm", "She died at ten (never broken)"} <= set(ending.missed)


def test_losing_the_finale_changes_the_arrest_and_not_the_verdict():
    text = (EPISODES / "known-killer.md").read_text().replace("role: an actor", "cornered: Wings")
    text += "\n## Fight: Wings\nfoes: Basil\nlost: He is picked up at the stage door.\n"
    game = Play(load(text), rig="fail")
    game.state = bath().do("connect", "she-died-at-ten", "the-running-tap").state
    game.state.luck.rig = "fail"
    game.do("accuse", "the-running-tap", "she-died-at-eight", "rest")
    while not game.state.story.ending:
        game.do(game.ids[0])
    assert "stage door" in game.story and game.state.story.ending.result == "solved"


def test_a_question_has_its_own_wrong_answer_and_finale():
    text = (EPISODES / "shipment.md").read_text()
    text = text.replace("answer: Wednesday", "answer: Wednesday\nwrong answer: Too bright.\n\n")
    text = text.replace("answer: Pier Five", "answer: Pier Five\ncornered: The boat comes in.")
    game = Play(load(text)).do("clock").do("do:read-the-order-book")
    nothing = ("-", "-", "-", "rest")
    assert "Too bright." in game.do("accuse", "pier-five", "monday", *nothing).text
    assert "The boat comes in." in game.do("accuse", "pier-five", "wednesday", *nothing).text


def test_showing_a_liar_the_same_thing_twice_costs_nothing():
    game = confronted(harbor())
    before = game.state.clock.now
    assert "already" in game.do("show:skipper-dunn", "the-dry-dock-list").text
    assert game.state.clock.now == before


def test_a_hunch_answers_a_sensible_pairing_for_nothing():
    text = (EPISODES / "known-killer.md").read_text()
    game = Play(load(text + "## Hunch: Odd\nfrom: The running tap, She died at ten\nWarmer."))
    game.do("clock").do("do:read-the-report").do("do:look-at-the-tap")
    assert "Warmer." in game.do("connect", "she-died-at-ten", "the-running-tap").text
    assert (game.state.clock.now, len(game.state.case.notebook)) == (0, 2)


def test_what_broke_a_lie_meets_a_challenge_as_well_as_the_lie_does():
    proof = ("the-chart", "the-almanac", "the-dry-dock-list", "rest")
    accuse = ("accuse", "pier-five", "wednesday", *proof)
    assert confronted(harbor()).do(*accuse).state.story.ending.result == "solved"
    assert harbor().do(*accuse).state.story.ending.result == "partial"


def test_going_off_the_script_keeps_a_half_made_accusation():
    game = bath().do("accuse", "the-running-tap")
    before = game.menu.prompt
    assert game.do("ask", text="Is it raining").do("note", text="Hm").menu.prompt == before
    assert game.do("try", text="whistle").do("pick:coolness").menu.prompt == before
    assert game.do("try", text="whistle").do("back").menu.prompt == before


def test_the_culprit_is_somebody_until_the_case_is_judged():
    text = "# T\nguilty: Ann\n## Suspect: Ann\n## Suspect: Bob\n## Place: A\nIt was {culprit}.\n"
    game = Play(text + "## Ending: B\nverdict: let go\nSo long, {culprit}.")
    assert "It was somebody." in game.text
    assert "So long, Ann." in game.do("let-go", "yes").do("reveal").text


def test_what_a_break_in_finds_taints_the_lie_that_it_breaks_and_what_the_liar_then_admits():
    text = edited(
        "about: the money", "warrant: 9 hours", "At home all day.", "broken:\n  clue: Admission"
    )
    game = Play(text, rig="pass").do("clock").do("do:ann:ask-ann").do("break-in:bank")
    game.do("do:ask-the-teller").do("go:office").do("show:ann", "slip")
    assert {"alibi", "admission"} <= evidence.unlawful(game.turn)
