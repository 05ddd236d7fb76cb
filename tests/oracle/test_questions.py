import re
from pathlib import Path

import pytest

from solo.dice.roller import Roller
from solo.oracle.questions import LIKELIHOODS, ask, chance, parse_likelihood, split_likelihood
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
    assert percent == f"{sum(answer.yes for answer in answers)}%" == f"{chance(likelihood):.0%}"
    assert [answer.face for answer in answers if answer.twist] == list(range(7, 100, 10))


@pytest.mark.parametrize(
    ("line", "question", "likelihood"),
    [
        ("Is it open? likely", "Is it open?", "likely"),
        ("(Long Shot) Is it open?", "Is it open?", "long shot"),
        ("unlikely: Is it open", "Is it open", "doubtful"),
        ("Is it open (safe bet)?", "Is it open?", "safe bet"),
        ("Is it open, likely", "Is it open", "likely"),
        ("Is rain likely", "Is rain likely", "even"),
        ("Likely story, is it?", "Likely story, is it?", "even"),
        ("Is he sober, even?", "Is he sober, even?", "even"),
        ("Vic: is he in (the bar)?", "Vic: is he in (the bar)?", "even"),
    ],
)
def test_odds_are_taken_from_a_line_only_when_set_apart(line, question, likelihood):
    assert split_likelihood(line) == (question, likelihood)


def test_unknown_odds_are_refused_with_the_choices():
    with pytest.raises(SoloError, match="long shot, doubtful, even, likely or safe bet"):
        parse_likelihood("perhaps")
