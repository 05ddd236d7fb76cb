"""Slips in questions, accounts and typed answers, each told at its line."""

import pytest

from solo.problems import FileProblems
from solo.script.write import write_episode
from solo.workbench.check import check_episode
from tests.support import Play, bakery, load

SAYS = "says: [Ana] got in by the [coal chute | hatch]."


def problems(text):
    try:
        return check_episode(load(text), "episode.md").problems
    except FileProblems as error:
        return error.problems


def test_the_case_as_written_is_clean():
    assert problems(bakery()) == []


@pytest.mark.parametrize(
    ("old", "new", "at", "said"),
    [
        (SAYS, "says: [Ana] got in by the [coal shute].", "says: [Ana]", '"coal chute"'),
        (SAYS, "says: Ana got in by the hatch.", "says: Ana", "square brackets"),
        (SAYS, "says: [Ana] got in by the [hatch.", "says: [Ana]", "square brackets"),
        (SAYS, "says: [Ana] got in by the [hatch | Boris].", "says: [Ana]", "one kind"),
        (SAYS, "says: [Ana] slid down the [hatch].", "says: [Ana]", "another sentence"),
        (SAYS, "says: [Ana] got in by the [Boris].", "says: [Ana]", "other kinds of word"),
        (
            SAYS,
            "says: [Boris] got in by the [front door | hatch].",
            "says: [Boris] got in by the [front door |",
            "same answer",
        ),
        (f"ask: Who was here after closing?\n{SAYS}", SAYS, "says: [Ana]", '"ask:"'),
        ("near: Ana, skylight", "near: skylight", "near: skylight", "2 blanks"),
        ("near: Ana, skylight", "near: Ana, skylite", "near: Ana", '"skylight"'),
        ("  It is painted shut.\n", "", "near: Ana", "no reply"),
        ("by: Ana\n", "", "## Account", '"by:"'),
        ("name: Ana in bed", "name: The call\n  aka: Ana in bed", "- I was in bed", "already used"),
        ("chart: Ana, the last tram,", "chart: the last tram,", "chart: the last", "whom"),
        ("chart: home, 10:00 pm to 6:00 am", "chart: home", "  chart: home", "a place and a time"),
        ("goes: The Station if", "goes: The Staton if", "goes:", '"The Station"'),
        ("  typed: 555-0199\n", "", "- Dial a number\n  revealed", '"typed:"'),
        (
            "[12:30 am].\nanswered by: The conductor's report",
            "[12:30 am].",
            "says: It left",
            "guessed",
        ),
        ("  clue: The conductor's report", "  Nothing.", "## Clue: The conductor", "never be had"),
        (
            "things: apron, coal chute, hatch",
            "\n## Clue: Plan\nthings: coal chute, hatch",
            "## Deduction: The baker",
            'word "coal chute"',
        ),
        ("clears: Ana", "stands: yes", "## Deduction: The baker", "another true answer"),
        (
            "says: It left in a [flour sack] at [12:30 am].",
            "says: [Ana] knew.\nsays: [hatch] knew.",
            "says: [Ana] knew",
            "same kinds",
        ),
    ],
)
def test_a_slip_is_told_at_its_line(old, new, at, said):
    text = bakery(old, new)
    line = text[: text.index(at)].count("\n") + 1
    assert [p for p in problems(text) if p.line == line and said in f"{p.message} {p.fix}"], (
        problems(text)
    )


def test_a_blank_with_too_few_words_is_warned_of():
    text = bakery(
        "  chart: The Bakery, 9:00 pm\n", "", "home, 10:00 pm to 6:00 am", "home, 10:00 pm"
    )
    (warning,) = problems(text)
    assert warning.warning and "may have met only 2 times" in warning.message


@pytest.mark.parametrize(
    "prose",
    [
        "She wants three\nthings: a name, a date",
        "Times: hard, and getting harder.",
        "It is what he\nsays: no",
    ],
)
def test_prose_that_has_one_of_the_keys_before_a_colon_stays_prose(prose):
    play = Play(f"# T\n## Scene: A\n{prose}\n\n- Go\n  Wrong: it was the butler.\n  go: A\n")
    assert prose.replace("\n", " ") in play.story and "Wrong: it was" in play.do("do:go").text


def test_it_is_written_back_as_text_that_loads_the_same():
    first = load(bakery()).show.script.cuts[""]
    again = load(write_episode(first)).show.script.cuts[""]
    assert (again.case, again.words) == (first.case, first.words)
    assert write_episode(again) == write_episode(first)


def test_a_spare_word_that_is_on_no_list_is_only_a_warning():
    text = bakery(
        "chute | hatch", "chute | hatch | trapdoor", "near: Ana, skylight", "near: Ana, roof"
    )
    assert [problem.warning for problem in problems(text)] == [True, True]
