"""Asking, accounts, people who react, and things that the player must type."""

import pytest

from solo.engine import loop
from solo.engine.actions import AskAbout, Go
from solo.engine.offers import IllegalMove
from tests.engine.test_conclusions import IN_BED, WHO, at_the_flat, ready_for_court
from tests.support import Play, bakery, words_of


def picks(play):
    return [option.pick for option in play.options if option.pick]


def test_anyone_can_be_asked_about_whoever_and_wherever_is_known_and_nothing_else():
    play = at_the_flat().do("ask:ana-roth")
    assert picks(play) == ["boris-klee", "ana-roth", "the-bakery", "the-flat"]
    for unknown in ("carl-voss", "the-tram-depot", "sooty-apron"):
        with pytest.raises(IllegalMove):
            play.do("ask:ana-roth", unknown)


def test_asking_again_repeats_the_words_and_none_of_the_effects():
    play = at_the_flat()
    for _ in range(2):
        assert "He counts the raisins." in play.do("ask:ana-roth", "boris-klee").text
    assert play.state.story.levels == {"gossip": 1} and play.state.clock.now == 30


def test_a_stock_reply_is_free_and_the_same_each_time():
    play = at_the_flat()
    first = play.do("ask:ana-roth", "the-bakery").text
    assert "Bakery" in first.split("\n")[1] and play.do("ask:ana-roth", "the-bakery").text == first
    assert play.state.clock.now == 30


def test_a_listed_question_also_answers_for_its_subject():
    play = at_the_flat().do("go:the-bakery").do("ask:boris-klee", "ana-roth")
    assert "never thanked" in play.text and "do:boris-klee:ask-about-ana" not in play.ids


def test_an_episode_with_no_asked_replies_keeps_its_menus():
    play = Play(bakery("  asked: Boris, rent\n", "")).do("clock")
    assert "ask:boris-klee" not in [option.id for option in play.menu.playable]


def test_an_account_is_one_entry_and_nothing_marks_its_false_statement():
    play = at_the_flat()
    (entry,) = play.view.notebook
    assert entry.text.split("\n")[1] == "2. I was in bed by ten, and stayed there."
    play.do("press-on:ana-roth")
    assert picks(play) == ["anas-evening-1", "anas-evening-2", "anas-evening-3"]
    shown = f"{play.view} {play.menu} {play.events}".lower()
    assert "ana in bed" not in shown and "ana-in-bed" not in shown


def test_pressing_gives_the_detail_free():
    play = at_the_flat().do("press-on:ana-roth", "anas-evening-1")
    assert "Both bolts" in play.text and play.state.clock.now == 30


@pytest.mark.parametrize("entry", ["the-conductors-report", "the-baker-came-back", "sooty-apron"])
def test_a_statement_is_broken_by_the_entry_by_a_conclusion_or_by_one_of_its_parts(entry):
    play = ready_for_court(True).do("go:the-flat").do("show:ana-roth", entry, IN_BED)
    assert "She looks at her hands." in play.text
    assert "stayed there. (not true)" in next(
        e.text for e in play.view.notebook if e.id == "anas-evening"
    )


def test_a_conclusion_that_holds_the_entry_breaks_the_statement():
    text = bakery("The conductor's report, The baker came back", "Sooty apron",
        "Sooty apron, The locked shop, Ana's evening", "Sooty apron, The locked shop")  # fmt: skip
    play = at_the_flat("at-the-doors", "in-the-cellar", text=text).do(
        WHO, "ana-roth", "hatch", "yes"
    )
    assert "her hands" in play.do("show:ana-roth", "the-baker-came-back", IN_BED).text


@pytest.mark.parametrize(
    ("looks", "against", "table"),
    [
        (("at-the-doors", "in-the-cellar"), "anas-evening-1", "wrong-statements"),
        (("at-the-doors", "in-the-cellar"), "-", "no-statement"),
        (("in-the-cellar",), IN_BED, "half-a-case"),
    ],
)
def test_a_near_miss_is_free_and_says_what_is_missing(looks, against, table):
    play = at_the_flat(*looks).do("show:ana-roth", "sooty-apron", against)
    assert table in play.state.luck.drawn
    assert not play.state.case.broken and play.state.clock.now == 30


def test_an_authors_near_reply_is_free_and_an_idle_entry_is_not():
    play = (
        Play(bakery())
        .do("clock")
        .do("do:read-the-order-book")
        .do("enter:dial-a-number", text="0142")
    )
    play.do("go:the-flat").do("do:ana-roth:ask-where-she-was")
    assert "where I slept" in play.do("show:ana-roth", "the-order-book", IN_BED).text
    assert play.state.clock.now == 30
    assert play.do("show:ana-roth", "the-call", IN_BED).state.clock.now == 35


def test_pairing_an_account_with_its_undoing_leaves_the_statement_to_the_player():
    play = ready_for_court(True).do("go:the-flat")
    play.do("connect", "anas-evening", "the-conductors-report")
    assert "contradictions" in play.state.luck.drawn and not play.state.case.broken


def test_someone_moves_only_when_the_hero_does_and_remembers_being_caught():
    play = ready_for_court(True).do("go:the-flat").do("show:ana-roth", "sooty-apron", IN_BED)
    assert play.turn.present() == ["ana-roth"]
    assert "will not look at you" in play.do("go:the-station").text
    assert play.turn.present() == ["ana-roth"] and play.option("ask:ana-roth")
    assert Go("the-flat") not in [option.step for option in play.menu.playable]


def test_someone_wrongly_accused_is_cold_about_it_once():
    play = at_the_flat("at-the-doors").do("accuse", "boris-klee", "-", "-", "-", "rest")
    assert "cold-greetings" not in play.state.luck.drawn
    play.do("go:the-bakery").do("go:the-flat").do("go:the-bakery")
    assert len(play.state.luck.drawn["cold-greetings"]) == 1


@pytest.mark.parametrize("typed", ["555-0142", "555 0142", "5550142.", "0142"])
def test_a_typed_answer_is_taken_however_it_is_spaced(typed):
    play = Play(bakery()).do("clock").do("enter:dial-a-number", text=typed)
    assert play.state.case.notebook == ["the-call"] and play.state.clock.now == 0


def test_one_option_takes_several_answers_and_shows_none_of_them():
    play = Play(bakery()).do("clock")
    assert play.ids.count("enter:dial-a-number") == 1
    assert "0142" not in str(play.do("enter:dial-a-number").menu) and play.menu.typing
    assert "miller" in play.do("back").do("enter:dial-a-number", text="555-0199").text
    assert "empty room" in play.do("enter:dial-a-number", text="555-0100").text
    assert play.state.clock.now == 5


def test_a_lead_that_is_only_read_of_is_on_no_list_until_it_has_been_visited():
    play = Play(bakery()).do("clock").do("enter:dial-a-number", text="0142")
    assert "the-tram-depot" not in f"{play.view.leads} {play.menu}"
    assert "not on your map" in play.do("hint").text
    assert "the-tram-depot" in [lead.id for lead in play.do("go:the-tram-depot").view.leads]


def test_the_chart_runs_past_midnight_and_sets_a_contradiction_down_without_a_flag():
    chart = ready_for_court(False).view.chart
    assert chart.times == ["9:00 pm", "10:00 pm", "12:30 am", "6:00 am"]
    late = [
        (each.where, each.by, each.broken) for each in chart.placings if "12:30 am" in each.times
    ]
    assert late == [("home", "Ana Roth", False), ("the last tram", "", False)]


def test_someone_keeps_a_timetable_and_is_seen_to_come_and_go():
    timetable = "role: the conductor\ngoes: The Bakery after 7:30 am\ngoes: The Flat after 8:00 am"
    play = Play(bakery("role: the conductor", timetable)).do("clock")
    assert "Carl Voss comes in" in play.do("wait").text and "carl-voss" in play.turn.present()
    assert "Carl Voss leaves" in play.do("wait").text
    assert "carl-voss" in play.do("go:the-flat").turn.present()


@pytest.mark.parametrize(("answered", "said"), [(True, "I did it"), (False, "Prove it")])
def test_a_finale_knows_how_well_the_case_was_proved(answered, said):
    finale = "role: the baker\ncornered: Ana: {if verdict conviction: I did it. | Prove it.}\n"
    play = ready_for_court(answered, bakery("role: the baker\n", finale))
    assert said in play.do("accuse", "ana-roth", "sooty-apron", "flour-sack", "0030", "rest").text


def test_another_cuts_entry_cannot_be_asked_about():
    episode = """
        # Two Ways
        oracle: off
        ## Suspect: Ann
        - The key
          asked: The key, weather
          She has never seen it.
        ## Suspect: Bob
        ## Place: Hall
        with: Ann, Bob
        ## Cut: One
        guilty: Ann
        ### Clue: The key
        ## Cut: Two
        guilty: Bob
    """
    play = Play(episode, cut="two")
    _, events = loop.play(play.game, play.state, AskAbout("ann", "weather"))
    assert "never seen it" in words_of(events)
    with pytest.raises(IllegalMove):
        loop.play(play.game, play.state, AskAbout("ann", "the-key"))


def test_what_breaks_a_lone_claim_needs_no_statement_picked():
    claim = "## Claim: No flour\nby: Ana\nbroken by: The order book\nShe buys none.\n\n"
    text = bakery("## Clue: Sooty apron", claim + "## Clue: Sooty apron")
    play = at_the_flat(text=text)
    play.state.case.notebook += ["the-order-book", "no-flour"]
    assert "no-flour" in play.do("show:ana-roth", "the-order-book").state.case.broken
