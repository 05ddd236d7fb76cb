"""Completion, always in a file that the half-typed line keeps from loading."""

import pytest

from solo.lsp.complete import complete
from solo.rulebooks import REGISTRY, rulebook
from solo.script.fields import spoken
from tests.lsp.editing import CURSOR, TANGLE, at_cursor


def offered(typed, text=TANGLE):
    """What is offered at the end of these lines, put in before the tables."""
    text = text.replace("## Table: Whiffs", f"{typed}{CURSOR}\n\n## Table: Whiffs")
    return [word.text.strip() for word in complete(*at_cursor(text)).words]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("## Ded", ["Deduction:"]),
        ("## Table: Shrugs, in The C", ["The Cellar"]),
        ("## Place: X\nclo", ["closes:", "closed:"]),
        ("## Scene: X\nclo", []),
        ("## Place: X\ncloses: noon\nclo", ["closed:"]),
        ("## Scene: X\n- Y\n  ri", ["risk:"]),
        ("## Scene: X\n- Y\n\troll: stakeout\n\tsuccess:\n\t\tri", []),
        ("## Scene: X\n- Y\n  wr", []),
        ("## Scene: X\n- Y\n  typed: 1\n  wr", ["wrong:"]),
        ("## Account: X\n- Y\n  bro", ["broken by:", "broken:"]),
        ("## Scene: X\nVe", ["Vera Lang:"]),
        ("## Ending: X\nresult: ", ["solved", "partial", "failed", "told"]),
        ("## Clue: X\nItem:", ["yes", "no"]),
        ("## Scene: X\ngo: cel", ["The Cellar"]),
        ("## Scene: X\ngo: The Front, a", ["The Front, and Back"]),
        ("## Scene: X\nwith: Doc, ", ["Vera Lang", "Doc Pym"]),
        ("## Scene: X\nwith: Doc,\n  La", ["Vera Lang"]),
        ("## Scene: X\nroll: secret fast", ["fast talking"]),
        ("## Scene: X\nroll: stakeout\nsuccess: go: The C", ["The Cellar"]),
        ("## Scene: X\nset: lo", ["looked"]),
        ("## Scene: X\nwin: ", ["The jar is whole"]),
        ("## Hunch: X\nfrom: Her story, pep", ["Pepper", "Salt and pepper"]),
        ("## Hunch: X\nfrom: Vera o", ["Vera out"]),
        ("## Beat: X\nwhen: wet and (not has Salt and p", ["Salt and pepper"]),
        ("## Beat: X\nwhen: has Pepper and loo", ["looked"]),
        ("## Scene: X\nIt is {if wet or seen R", ["Rain"]),
        ("## Scene: X\nIt is {her", ["hero"]),
        ("## Scene: X\nIt is {table: whif", ["Whiffs"]),
        ("## Deduction: X\nsays: [Vera] took the [salt | j", ["jar"]),
        ("## Deduction: X\nsays: [Vera] took the j", []),
        ("## Deduction: X\nclears: D", ["Doc Pym"]),
        ("## Cast: X\ngoes: ", ["The Front, and Back"]),
        ("## Question: X\nchoices: north, south\nanswer: s", ["south"]),
        ("## Scene: X\nShe said: go: ", []),
        ("## Scene: X\n<!-- go: ", []),
    ],
)
def test_what_is_offered(typed, expected):
    assert offered(typed) == expected


@pytest.mark.parametrize("rules", REGISTRY)
def test_each_rulebook_offers_its_own_words(rules):
    text, words = f"# T\nrules: {rules}\n## Table: Whiffs", rulebook(rules).vocabulary
    assert offered("## Scene: X\nroll: ", text) == [*map(spoken, words.traits)]
    for kind in ("suspect", *words.scenes):
        assert f"{spoken(kind).title()}:" in offered("## ", text)
        keys = {f"{spoken(key)}:" for key in words.fields[kind]}
        assert keys <= {*offered(f"## {kind}: X\n", text)}


def test_the_title_takes_its_own_fields_and_no_steps():
    assert offered("# T\nrules: no", "## Table: Whiffs") == ["noir"]
    assert offered("\ufeff# T\r\nrules: nonsense\r\ng", "## Table: Whiffs") == ["guilty:"]
    assert offered("# T\nhero: ", "## Table: Whiffs").count(rulebook().default_hero) == 1
