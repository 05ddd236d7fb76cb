"""Questions that the player answers in a sentence."""

import pytest

from solo.engine.conclusions import wrong_answers
from solo.engine.offers import IllegalMove
from tests.support import Play, bakery

WHO = "answer:who-was-here-after-closing"
IN_BED = "anas-evening-2"


def at_the_flat(*looks, text=None):
    play = Play(text or bakery()).do("clock")
    for look in looks:
        play.do(f"do:look-{look}")
    return play.do("go:the-flat").do("do:ana-roth:ask-where-she-was")


def misled():
    return at_the_flat("at-the-doors").do(WHO, "boris-klee", "front-door", "yes")


def kinds(play):
    return [(event.kind, event.tag) for event in play.last if event.kind in ("inquiry", "struck")]


def test_a_question_is_raised_by_its_premise_and_keeps_its_sentence_until_it_is_ready():
    play = Play(bakery()).do("clock")
    assert play.view.questions == []
    (question,) = play.do("do:look-at-the-doors").view.questions
    assert (question.text, question.ready, question.sentence) == (
        "Who was here after closing?",
        False,
        None,
    )
    with pytest.raises(IllegalMove):
        play.do(WHO)


def test_that_a_question_is_ready_is_said_on_leaving_and_not_at_the_last_clue():
    play = Play(bakery("from: Sooty apron, The pledge book", "from: Sooty apron")).do("clock")
    play.do("do:look-in-the-cellar")
    assert play.view.questions[0].ready is False, "Ana has not been heard of"
    play.do("ask:boris-klee", "boris-klee").do("go:the-flat")
    assert play.view.questions[0].ready and WHO not in play.ids
    play.do("go:the-bakery")
    assert [e.kind for e in play.last][:2] == ["move", "inquiry"] and WHO in play.ids


def test_a_blank_lists_every_word_of_its_kind_that_has_been_met_and_no_other():
    (question,) = at_the_flat("at-the-doors").view.questions
    assert question.sentence == "[person] got in by the [thing]."
    assert [(blank.kind, blank.words) for blank in question.blanks] == [
        ("person", ["Ana Roth", "Boris Klee", "Carl Voss"]),
        ("thing", ["front door", "key", "safe", "skylight"]),
    ]


@pytest.mark.parametrize("way_in", ["coal-chute", "hatch"])
def test_every_equally_right_answer_earns_the_conclusion_whose_name_was_hidden(way_in):
    play = at_the_flat("at-the-doors", "in-the-cellar")
    assert "came back" not in play.story + str(play.view) + str(play.menu)
    play.do(WHO, "ana-roth", way_in, "yes")
    assert "The baker came back" in play.text and play.state.clock.now == 30
    assert play.view.questions[0].answer == f"Ana Roth got in by the {way_in.replace('-', ' ')}."
    assert WHO not in play.ids


def test_a_pair_of_blanks_may_be_swapped_but_not_doubled():
    pair = "from: The call\nask: Who knew?\nsays: [Ana | Boris] and [Boris | Carl] knew."
    text = bakery("## Challenge: How", f"## Deduction: Two knew\n{pair}\n\n## Challenge: How")
    sentence = Play(text).game.episode.case.deductions["two-knew"].sentence
    assert {"-".join(word[0] for word in answer) for answer in sentence.answers} == {
        "a-b",
        "b-a",
        "a-c",
        "c-a",
        "b-c",
        "c-b",
    }


def test_a_wrong_answer_costs_a_quarter_of_an_hour_once_and_reads_the_same_whatever_is_wrong():
    told = set()
    for words in (("ana-roth", "safe"), ("carl-voss", "hatch"), ("carl-voss", "safe")):
        play = at_the_flat("at-the-doors", "in-the-cellar").do(WHO, *words, "yes")
        told.add(tuple(event.text for event in play.last[1:]))
        assert play.state.clock.now == 45
        assert play.do(WHO, *words, "yes").state.clock.now == 45
        assert len(play.view.questions[0].tried) == 1
    assert len(told) == 1


def test_a_near_answer_gets_its_own_reply_free():
    play = at_the_flat("at-the-doors", "in-the-cellar").do(WHO, "ana-roth", "skylight", "yes")
    assert "painted shut" in play.text and play.state.clock.now == 30


def test_while_only_a_mistake_can_be_shown_any_other_answer_is_free_and_confirms_nothing():
    text = bakery("things: key", "things: key, hatch")
    right, wrong = (at_the_flat("at-the-doors", text=text) for _ in range(2))
    right.do(WHO, "ana-roth", "hatch", "yes")
    wrong.do(WHO, "ana-roth", "key", "yes")
    assert right.last[1:] == wrong.last[1:] and not right.view.questions[0].answered
    assert (right.state.clock.now, wrong.state.clock.now) == (30, 30)
    assert not wrong_answers(wrong.turn)
    right.do("go:the-bakery").do("do:look-in-the-cellar").do(WHO, "ana-roth", "hatch", "yes")
    assert right.view.questions[0].answered and "before you could show it" in right.text


def test_an_answer_that_skips_a_step_is_told_which_question_comes_first():
    step = "## Deduction: Sooty\nfrom: Sooty apron\nask: What is it?\nsays: An [apron].\n"
    text = bakery("## Challenge: How", f"{step}\n## Challenge: How")
    text = text.replace("from: Sooty apron, The", "from: Sooty, The")
    play = at_the_flat("at-the-doors", "in-the-cellar", text=text)
    assert "may come first. What is it?" in play.do(WHO, "ana-roth", "hatch", "yes").text
    play.do("answer:what-is-it", "apron", "yes").do(WHO, "ana-roth", "hatch", "yes")
    assert "the-baker-came-back" in play.state.case.notebook and play.state.clock.now == 30


def test_a_hint_breaks_a_lie_before_it_leads_to_the_mistake_that_rests_on_it():
    text = bakery("broken by: The conductor's report", "broken by: Sooty apron")
    text = text.replace("from: Sooty apron, The", "from: The order book, The")
    play = at_the_flat("at-the-doors", "in-the-cellar", text=text)
    assert play.view.questions[0].ready and "is not true" in play.do("hint").text


def test_pairing_related_entries_opens_the_question_and_never_answers_it():
    play = Play(bakery()).do("clock").do("do:look-at-the-doors").do("do:look-in-the-cellar")
    play.do("connect", "sooty-apron", "the-locked-shop")
    assert "not yet enough" in play.text and play.state.clock.now == 0
    play = at_the_flat().do("go:the-bakery").do("do:look-at-the-doors")
    assert WHO not in play.ids
    play.do("connect", "anas-evening", "the-locked-shop")
    assert WHO in play.ids and not play.state.case.made_from


def test_a_mistake_made_in_good_faith_opens_its_lead_and_is_struck_out_when_the_claim_breaks():
    play = misled()
    assert play.view.questions[0].answered and play.option("go:the-pawnshop")
    play.do("go:the-bakery").do("do:look-in-the-cellar").do("go:the-flat")
    play.do("show:ana-roth", "sooty-apron", IN_BED)
    assert kinds(play) == [("struck", ""), ("inquiry", "reopened")] and "So much for" in play.text
    (question,) = play.view.questions
    assert not question.answered and question.tried == ["Boris Klee got in by the front door."]
    assert next(e for e in play.view.notebook if e.id == "boris-had-the-key").broken_by
    assert "came back" not in play.story and play.option("go:the-pawnshop")
    play.do(WHO, "boris-klee", "front-door", "yes")
    assert not play.view.questions[0].answered
    assert play.do(WHO, "ana-roth", "hatch", "yes").view.questions[0].answered


def test_what_was_built_on_a_mistake_falls_with_it():
    built = "## Deduction: Boris lied\nfrom: Boris had the key, Sooty apron\n\n## Challenge: How"
    play = at_the_flat("at-the-doors", "in-the-cellar", text=bakery("## Challenge: How", built))
    play.do(WHO, "boris-klee", "front-door", "yes").do(
        "connect", "boris-had-the-key", "sooty-apron"
    )
    play.do("show:ana-roth", "sooty-apron", IN_BED)
    assert [event.title for event in play.last if event.kind == "struck"] == [
        "Boris had the key",
        "Boris lied",
    ]


def test_an_answer_that_was_built_on_a_mistake_gives_way_to_the_true_one():
    rest = "ask: Who has the money?\nsays: [{}] has it.\n"
    built = f"## Deduction: Boris has it\nfrom: Boris had the key\n{rest.format('Boris')}"
    true = f"## Deduction: Ana has it\nfrom: Sooty apron\n{rest.format('Ana')}"
    text = bakery("## Challenge: How", f"{built}{true}## Challenge: How")
    play = at_the_flat("at-the-doors", text=text).do(WHO, "boris-klee", "front-door", "yes")
    assert play.do("answer:who-has-the-money", "ana-roth", "yes").state.clock.now == 30
    play.do("answer:who-has-the-money", "boris-klee", "yes").do("go:the-bakery")
    play.do("do:look-in-the-cellar").do("answer:who-has-the-money", "ana-roth", "yes")
    assert "ana-has-it" in play.state.case.notebook and "boris-has-it" in play.state.case.broken


def test_a_conclusion_that_stands_outlives_the_claim():
    text = bakery("clears: Ana", "stands: yes")
    play = at_the_flat("at-the-doors", "in-the-cellar", text=text)
    play.do(WHO, "boris-klee", "front-door", "yes").do("show:ana-roth", "sooty-apron", IN_BED)
    assert "ana-in-bed" in play.state.case.broken and not kinds(play)


def test_a_player_who_sees_through_a_mistake_can_replace_it():
    play = (
        misled().do("go:the-bakery").do("do:look-in-the-cellar").do(WHO, "ana-roth", "hatch", "yes")
    )
    assert kinds(play) == [("struck", "")] and play.view.questions[0].entry == "the-baker-came-back"
    play.do(WHO, "boris-klee", "front-door", "yes")
    assert play.view.questions[0].entry == "the-baker-came-back"


def test_once_time_is_up_a_question_can_be_tried_only_once():
    play = at_the_flat("at-the-doors", "in-the-cellar")
    play.state.clock.now = 359
    play.do("wait").do(WHO, "carl-voss", "safe", "yes")
    assert play.ids == ["accuse", "let-go"]


def ready_for_court(answered, text=None):
    play = at_the_flat("at-the-doors", "in-the-cellar", text=text).do("go:the-bakery")
    play.do("do:read-the-order-book").do("enter:dial-a-number", text="0142")
    play.do("go:the-tram-depot").do("do:ask-for-the-conductors-report")
    return play.do(WHO, "ana-roth", "hatch", "yes") if answered else play


@pytest.mark.parametrize(
    ("answered", "picks", "verdict"),
    [
        (True, ("the-baker-came-back", "flour-sack", "0030"), "conviction"),
        (True, ("sooty-apron", "flour-sack", "0030"), "conviction"),
        (True, ("the-baker-came-back", "flour-sack", "2100"), "plea"),
        (False, ("sooty-apron", "flour-sack", "0030"), "plea"),
        (False, ("sooty-apron", "-", "-"), "lucky-guess"),
    ],
)
def test_the_accusation_takes_a_sentence_and_draws_no_conclusion_for_the_player(
    answered, picks, verdict
):
    play = ready_for_court(answered)
    assert play.option("accuse").note == ("" if answered else "1 question unanswered")
    assert play.do("accuse", "ana-roth", *picks, "rest").state.trial.verdict == verdict


def test_a_right_sentence_with_nothing_behind_it_does_not_meet_the_challenge():
    play = at_the_flat(
        "at-the-doors", text=bakery("things: key", "things: flour sack\ntimes: 0:30")
    )
    play.do("accuse", "ana-roth", "-", "flour-sack", "0030", "rest")
    assert play.state.trial.verdict == "lucky-guess" and "good guess" in play.text


def test_hints_lead_to_the_question_then_its_entries_and_only_then_its_words():
    play = at_the_flat("at-the-doors", "in-the-cellar")
    hints = [play.do("hint").text.removesuffix(" (Ask again for more.)") for _ in range(4)]
    assert hints == [
        "You hold enough to answer this: Who was here after closing?",
        'Read "Sooty apron", "The locked shop" and "Ana\'s evening" again.',
        "Ana Roth got in by the [thing].",
        "Ana Roth got in by the coal chute.",
    ]


def test_a_mistake_that_was_never_made_is_not_counted_as_missed():
    play = ready_for_court(True)
    play.do("accuse", "ana-roth", "the-baker-came-back", "flour-sack", "0030", "rest")
    assert not [name for name in play.view.ending.missed if "Boris" in name or "I locked" in name]


def test_pairing_for_an_answered_question_says_how_to_answer_it_afresh():
    play = misled().do("go:the-bakery").do("do:look-in-the-cellar")
    play.do("connect", "the-locked-shop", "sooty-apron")
    assert 'type "answer 1"' in play.text and play.view.questions[0].answered


VERDICT = """
    # The Hatch
    ## Place: The Shop
    things: hatch, door, flue
    clue: Soot
    clue: A story
    ## Deduction: It was a lie
    from: Soot, A story
    ask: Is her story true?
    says: Going by the [hatch], it is [a lie].
    choices: the truth, a lie, a guess
    near: any, a guess
      She sounded sure enough.
    ## Deduction: The way in
    from: Soot, A story
    ask: How did she get in?
    says: By the [hatch].
"""


def test_a_sentences_own_choices_are_offered_there_and_nowhere_else():
    play = Play(VERDICT)
    verdict, way_in = ([(b.kind, b.words) for b in q.blanks] for q in play.view.questions)
    assert way_in == [("thing", ["door", "flue", "hatch"])]
    assert verdict == [*way_in, ("choice", ["a guess", "a lie", "the truth"])]
    assert "sure enough" in play.do("answer:is-her-story-true", "door", "guess", "yes").story
    play.do("answer:is-her-story-true", "hatch", "lie", "yes")
    assert "it-was-a-lie" in play.state.case.notebook


def test_an_accusation_warns_of_a_question_that_is_not_even_ready():
    play = Play(bakery()).do("clock").do("do:look-at-the-doors")
    assert not play.view.questions[0].ready
    assert play.option("accuse").note == "1 question unanswered"


def test_a_true_answer_that_rests_on_a_true_statement_is_free_to_try_early():
    text = bakery("  Ana: Both bolts.", "  name: Ana locked up\n  Ana: Both bolts.")
    text = text.replace("Sooty apron, The locked shop, Ana's evening", "Sooty apron, Ana locked up")
    text = text.replace("from: Sooty apron, The pledge book\n", "").replace(
        "things: key", "things: key, hatch"
    )
    text = text.replace("The conductor's report, The baker came back", "The conductor's report")
    play = at_the_flat("at-the-doors", text=text).do(WHO, "ana-roth", "hatch", "yes")
    assert play.state.clock.now == 30 and not wrong_answers(play.turn)
