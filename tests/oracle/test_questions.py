import re
from pathlib import Path

import pytest

from solo.dice.roller import Roller
from solo.oracle.questions import (
    LIKELIHOODS,
    ask,
    highest_yes,
    is_open,
    parse_likelihood,
    split_likelihood,
)
from solo.problems import SoloError

MANUAL = (Path(__file__).parents[2] / "docs" / "tables.md").read_text(encoding="utf-8")


def documented(first):
    line = re.search(rf"^\| {first} \|(.*)\|$", MANUAL, re.MULTILINE)[1]
    return [cell.strip() for cell in line.split("|")]


@pytest.mark.parametrize("likelihood", LIKELIHOODS)
def test_every_face_gives_the_documented_answer(likelihood):
    percent, *bands = documented(likelihood)
    expected = []
    for text, band in zip(documented("Odds")[1:], bands, strict=True):
        low, high = map(int, band.split("-"))
        expected += [(face, text) for face in range(low, high + 1)]
    answers = [ask(Roller(0, loaded=[face]), likelihood) for face in range(1, 101)]
    assert [(answer.face, answer.text) for answer in answers] == expected
    assert percent == f"{sum(answer.yes for answer in answers)}%" == f"{highest_yes(likelihood)}%"
    assert [answer.face for answer in answers if answer.twist] == list(range(7, 100, 10))


@pytest.mark.parametrize(
    ("line", "question", "likelihood"),
    [
        ("Is it open? likely", "Is it open?", "likely"),
        ("(Long Shot) Is it open?", "Is it open?", "long shot"),
        ("unlikely: Is it open", "Is it open", "doubtful"),
        ("Is it open (safe bet)?", "Is it open?", "safe bet"),
        ("Is it open, likely", "Is it open", "likely"),
        ("Is it open? certain", "Is it open?", "safe bet"),
        ("Is it open? Very likely.", "Is it open?", "safe bet"),
        ("Is it open - very unlikely", "Is it open", "long shot"),
        ("Is it open? (not likely)", "Is it open?", "doubtful"),
        ("Is it open? 25%", "Is it open?", "25%"),
        ("very likely is it open", "is it open", "safe bet"),
        ("Is rain likely?", "Is rain likely?", "even"),
        ("Is he certain, or is it a guess?", "Is he certain, or is it a guess?", "even"),
        ("Is it open? I give the handle a try.", "Is it open? I give the handle a try.", "even"),
        ("Likely story, is it?", "Likely story, is it?", "even"),
        ("Is he sober, even?", "Is he sober, even?", "even"),
        ("Vic: is he in (the bar)?", "Vic: is he in (the bar)?", "even"),
    ],
)
def test_odds_are_taken_from_a_line_only_when_set_apart(line, question, likelihood):
    assert split_likelihood(line) == (question, likelihood)


@pytest.mark.parametrize(
    ("line", "asked_back"),
    [
        ("Is it open? likley", 'Did you mean "likely"'),
        ("(unlikley) Is it open?", 'Did you mean "unlikely"'),
        ("Is it open, dobtful", 'Did you mean "doubtful"'),
        ("Is it open? fat hope", "not one of the odds"),
        ("Is it open? 150%", "not one of the odds"),
        ("Is it open? I would say it is likely enough", "not one of the odds"),
        ("Is it open very likely", 'Is "very likely" the odds'),
    ],
)
def test_words_that_may_be_odds_are_never_passed_over(line, asked_back):
    with pytest.raises(SoloError, match=asked_back):
        split_likelihood(line)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who is at the door?", True),
        ("what’s in the bag", True),
        ("So how did he get in?", True),
        ("If I knock, who answers?", True),
        ("To whom is it addressed?", True),
        ("When does the boat sail?", True),
        ("When I knock, does he answer?", False),
        ("Is it Vic, who owns the bar?", False),
        ("What about the window, is it open?", False),
        ("Whole place empty?", False),
    ],
)
def test_an_open_question_is_told_from_a_closed_one(question, expected):
    assert is_open(question) == expected


def test_unknown_odds_are_refused_with_the_choices():
    with pytest.raises(SoloError, match="long shot, doubtful, even, likely or safe bet"):
        parse_likelihood("perhaps")
