"""Definitions, references, the outline and renaming."""

import random
import re
from pathlib import Path

import msgspec
import pytest

from solo.lsp.index import Index
from solo.lsp.rename import edited, rename
from solo.lsp.symbols import symbols
from solo.problems import Report, SoloError
from solo.rulebooks import rulebook
from solo.script.load import load_script
from solo.text import slug
from tests.lsp.editing import TANGLE, cursor_in

BAKERY = (Path(__file__).parent.parent / "episodes" / "bakery.md").read_text("utf-8")


def lines_of(index, uses):
    source = index.source
    found = (source.lines(source.line_at(use.where.start)) for use in uses)
    return [source.text[start:end].strip() for start, end in found]


def renamed(text, marked, new):
    return edited(text, rename(*cursor_in(text, marked), new))


def changes(marked, new):
    pairs = zip(TANGLE.split("\n"), renamed(TANGLE, marked, new).split("\n"), strict=True)
    return [now.strip() for was, now in pairs if was != now]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("start: the front, an‸d back", ["## Place: The Front, and Back"]),
        ("Vera Lang and D‸oc", ["## Suspect: Doc Pym"]),
        ("**P‸ym:**", ["## Suspect: Doc Pym"]),
        ("asked: the w‸idow", ["## Suspect: Vera Lang"]),
        ("widow, sh‸op", ["## Place: The Front, and Back"]),
        ("not has Salt and p‸epper", ["## Clue: Salt and pepper", "### Clue: salt and pepper"]),
        ("{if has P‸epper or", ["clue: Pepper"]),
        ("+ Vera o‸ut", ["name: Vera out"]),
        ("(h‸eat > 1)", ["count: Heat +1"]),
        ("not w‸et", ["set: looked, wet"]),
        ("Shrugs, in The C‸ellar", ["## Scene: The Cellar"]),
        ("{table: Wh‸iffs}", ["## Table: Whiffs"]),
        ("oracle: R‸ain", ["## Event: Rain"]),
        ("cut S‸econd", ["## Cut: Second"]),
        ("Vera | D‸oc}] was", ["## Suspect: Doc Pym"]),
    ],
)
def test_a_name_leads_to_where_it_is_defined(marked, expected):
    index, offset = cursor_in(TANGLE, marked)
    assert lines_of(index, index.definitions(index.use_at(offset).name)) == expected


@pytest.mark.parametrize(
    "marked",
    ["V‸era Lang, Doc and", "pepper: V‸era | Doc}", "<!-- {if met V‸era", "V‸era's flat",
     "says: V‸era says", "Doc: V‸era: a", "  P‸ym, shop.", "😀 P‸epper.", "- The C‸ellar is"],
)  # fmt: skip
def test_prose_is_no_name(marked):
    index, offset = cursor_in(TANGLE, marked)
    assert index.use_at(offset) is None


def test_names_are_found_in_a_file_that_does_not_load():
    index, offset = cursor_in(TANGLE.replace("hours: 5", "rules: no\ngo: Nowher"), "by: L‸ang")
    assert lines_of(index, index.definitions(index.use_at(offset).name)) == [
        "## Suspect: Vera Lang"
    ]
    with pytest.raises(SoloError, match="Mend the error on line 4 first"):
        rename(index, offset, "Ida")


def test_a_short_name_stays_short_and_an_alias_stays():
    assert changes("Suspect: V‸era", "Ida Marsh") == [
        "guilty: Ida",
        "with: Ida Marsh and Doc",
        "Vera Lang, Doc and the salt are here. "
        "{if met Ida and not has Salt and pepper: Vera | Doc} nods.",
        "{name: Ida Marsh} waits, {count: heat} times. <!-- {if met Vera: x} -->",
        "- Ask Doc about Ida",
        "## Suspect: Ida Marsh",
        "by: Marsh",
        "about: Ida, Vera's cat",
        "chart: Ida, Vera's flat, 8:00 pm",
        "says: Vera says [{if guilty Ida: Ida | Doc}] was at [the front, and back].",
    ]


def test_a_name_inside_a_longer_one_is_left_alone():
    assert changes("clue: P‸epper", "Mace") == [
        "{if has Mace or",
        "(heat > 1): 😀 Pepper.} {if has Mace: Pepper again.} {table: Whiffs}",
        "clue: Mace",
        "broken by: Mace,",
        "from: Salt and pepper, Mace + Vera out",
    ]


@pytest.mark.parametrize(
    ("marked", "new", "said"),
    [
        ("Scene: The C‸ellar", "RAIN!", "already used on line 36"),
        ("Scene: The C‸ellar", "Back", "change the meaning of line 34"),
        ("Scene: The C‸ellar", "?", "needs a letter"),
        ("Scene: The C‸ellar", "A <!-- B", "would break line"),
        ("Suspect: D‸oc", "Doc Lang", "could be Doc Lang or Vera Lang"),
        ("Suspect: V‸era", "Jar", "would"),
        ("set: l‸ooked", "wet", "already used"),
        ("set: l‸ooked", "never", "is taken by conditions"),
        ("set: l‸ooked", "this, that", "would"),
        ("Table: W‸hiffs", "Shrugs", "would replace the stock one"),
        ("It r‸ains", "Snow", "no name here"),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_refused(marked, new, said):
    with pytest.raises(SoloError, match=said):
        renamed(TANGLE, marked, new)


def test_prose_does_not_turn_into_speech():
    with pytest.raises(SoloError, match="change the meaning of line 38"):
        renamed(
            TANGLE.replace("It rains.", "It rains.\nResult: mud, all over."), "t: D‸oc", "Result"
        )


def leaves(value):
    if isinstance(value, msgspec.Struct):
        value = [type(value).__name__, *msgspec.structs.astuple(value)]
    if isinstance(value, dict):
        value = [*value.items()]
    if isinstance(value, set | frozenset):
        value = [len(value)]
    if isinstance(value, list | tuple):
        return [len(value), *(leaf for each in value for leaf in leaves(each))]
    return [value]


def cuts_of(text):
    report = Report("")
    script = load_script(text, report, lambda rules: rulebook(rules).vocabulary)
    report.raise_errors()
    return script.cuts


def as_saved_on_windows(text):
    return "\ufeff" + text.replace("\n  ", "\n\t").replace("\n", "\r\n")


@pytest.mark.parametrize("text", [BAKERY, as_saved_on_windows(TANGLE)], ids=["bakery", "tangle"])
def test_any_name_can_be_changed_and_the_episode_stays_the_same(text):
    dice, index, before = random.Random(1), Index(text), leaves(cuts_of(text))
    names = sorted({use.name for use in index.uses})
    told = prose(cuts_of(text))
    assert len(names) > 12 and not index.lost
    for name in names:
        new = dice.choice(["Zq Zk", "Zq-Zé 𝒵k", "Zq O’Zk", "Zq"])
        offset = dice.choice(index.uses_of(name)).where.start
        after = cuts_of(edited(text, rename(index, offset, new)))
        # Whatever differs now holds the new name, where it held some of the old.
        changed = leaves(after)
        assert changed != before
        for was, now in zip(before, changed, strict=True):
            if was != now:
                assert {*slug(now).split("-")} & {*slug(new).split("-")}, (name, was, now)
                assert {*slug(was).split("-")} & {*name[1].split("-")}, (name, was, now)
        assert prose(after) == told


def prose(cuts):
    steps = (step for cut in cuts.values() for part in cut.parts() for step in part.steps())
    pieces = (piece for step in steps for piece in getattr(step, "text", ()))
    words = (p if isinstance(p, str) else p.then + p.otherwise for p in pieces)
    return [re.sub(r"\{.*?\}", "", each) for each in words]


def test_the_outline_nests_cuts_options_and_statements():
    top = {symbol.name: symbol for symbol in symbols(Index(TANGLE))}
    assert [*top][:3] == ["The Tangle", "The Front, and Back", "The Cellar"]
    inner = {name: [(c.kind, c.name[:10]) for c in top[name].children] for name in top}
    assert inner["Second"] == [("clue", "salt and p")]
    assert inner["Doc Pym"] == [("option", "About her")]
    assert inner["Her story"] == [("statement", "I was out.")]
    assert inner["Whiffs"] == []
    assert TANGLE[slice(*top["Rain"].whole)] == "## Event: Rain\nIt rains.\n"
