import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.pack.drawing import WIDTH
from solo.rulebooks import REGISTRY, rulebook
from solo.script.fields import fields_of, spoken

CASE = """\
# Pie
clock: 10:00 am
hours: 2

## Suspect: Mabel
- Ask where she was
  clue: Her morning

## Suspect: Orville

## Stake: The dog is fed
until: 11:00 am

## Place: The Tent
with: Mabel, Orville
things: stool, ladder
{hero} looks at {time}. {if has Dents: You know. | You wonder.}
clue: Dents
clue: The shelf
clue: The cow is asleep

- Read the log
  if: not (has The log or seen The Barn)
  roll: fast talking -1
  success: He hands it over.
    clue: The log
  failure: No.

## Place: The Barn
opens: has Dents and has The shelf
closes: 11:30 am
Straw.

## Clue: Dents
Three dents. {if broke Alibi: LATER-ONE} Ask {culprit}.
if: has The log
  LATER-TWO

## Clue: The shelf
High up.

## Claim: The cow is asleep
broken by: Dents
broken: BROKEN-COW

She snores.

## Clue: The log
late: 30 minutes

```
9 to 10    0   Greasing
```

## Account: Her morning
by: Mabel
- I baked.
  chart: The Tent, 8:00 am
  PRESSED-ONE
- I rode the wheel.
  name: Alibi
  chart: the wheel, 9:00 am
  broken by: The log

## Deduction: A boost was needed
from: Dents, The shelf
ask: How was it reached?
says: [Mabel] used the [stool].
CLICK

## Challenge: Why them?
answered by: A boost was needed, Alibi

## Cut: Sour Grapes
guilty: Mabel

## Cut: Sweet Tooth
guilty: Orville
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner().invoke(solo, ["pack", *words], catch_exceptions=False)


def packed(text, *words):
    """The HTML of the GM's pages, and of the players'."""
    Path("pie.md").write_text(text, "utf-8")
    result = run("pie.md", "-o", "-", *words)
    assert result.exit_code == 0, result.output
    return result.stdout.split("</style>")[1].split('<div id="players">')


def read(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def numbers(players):
    return {unescape(name): n for n, name in re.findall(r'"number">(\d+)</span>([^<]+)', players)}


def test_the_players_pages_give_nothing_away():
    players = packed(CASE)[1]
    secrets = "Alibi", "boost", "CLICK", "stool", "Sour", "LATER", "BROKEN", "PRESSED", "Orville"
    assert [word for word in (*secrets, "Mabel", "alse", "claim") if word in players] == []
    assert "Three dents. Ask somebody." in read(players)
    assert "How was it reached? person used the thing" in read(players)
    assert "<li>1. I baked.</li><li>2. I rode the wheel.</li>" in players
    assert "<pre>9 to 10    0   Greasing</pre>" in players


def test_the_players_pages_are_the_same_whoever_did_it_and_whatever_is_false():
    players = packed(CASE)[1]
    assert packed(CASE, "--cut", "orville")[1] == players
    honest = CASE.replace("broken by: Dents\nbroken: BROKEN-COW\n", "")
    assert packed(honest.replace("## Claim:", "## Clue:"))[1] == players


def test_cards_are_shuffled_and_match_the_gms_text():
    orders = set()
    for seed in "123":
        gm, players = packed(CASE, "--seed", seed)
        cards = numbers(players)
        assert sorted(cards.values()) == list("12345")
        assert all(f"Give {n} {name}." in read(gm) for name, n in cards.items())
        orders.add(tuple(sorted(cards.items())))
    assert len(orders) == 3


def test_the_gm_gets_the_truth_the_clock_and_every_branch_in_plain_words():
    gm, players = packed(CASE, "--cut", "Sour Grapes")
    text, n = read(gm), numbers(players)
    log, dents = f"{n['The log']} The log", f"{n['Dents']} Dents"
    wanted = (
        "Mabel did it.",
        "11:00 am “The dog is fed” is lost, if still open. 11:30 am S2 The Barn closes. 12:00 pm",
        f"After 30 min: {log}",
        f"9:00 am Mabel the wheel {n['Her morning']}.2 Mabel False. See {log}.",
        f"8:00 am Mabel The Tent {n['Her morning']}.1 Mabel 9:00 am",
        f"only if they lack {log}, and S2 The Barn has not played",
        f"Open once they have {dents} and {n['The shelf']} The shelf, until 11:30 am.",
        "Roll Fast Talking -1 (needs 4 or less, 67%)",
        f"Frankie Dace looks at [the time] . [if they have {dents}:] You know. [otherwise:] You",
        "Answer: Mabel used the stool",
        "LATER-TWO",
    )
    assert [words for words in wanted if words not in text] == []


def test_the_hero_sets_the_sheet_and_the_odds():
    gm, players = packed(CASE, "--hero", "pulaski")
    assert "Pulaski" in players and "Dace" not in gm + players
    assert "(needs 4 or less, 67%)" not in gm


def test_an_authors_text_stays_text():
    odd = '<i x="1">&lt;'
    text = CASE.replace(" and has The shelf", "")
    for words in ("# Pie", "High up.", "I baked.", "Greasing", "Why them?", "is fed", "The shelf"):
        text = text.replace(words, f"{words} {odd}")
    for html in packed(text):
        assert "<i x" not in html and f"High up. {odd}" in read(html)


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_story_has_its_foes_stats_under_any_rules_and_no_case(rules):
    book = rulebook(rules)
    kind, scene = next(iter(book.vocabulary.scenes.items()))
    foe = next(key for key, field in fields_of(scene).items() if field.required)
    gm, players = packed(
        f"# Tale\nrules: {rules}\n## Scene: Door\nnotice: A hair.\n\n- Try it\n"
        f"  roll: {spoken(next(iter(book.traits)))}\n  success: Row\n  failure: Row\n"
        f"## {kind}: Row\n{foe}: Vic\n"
        + "".join(f"{spoken(key)}: Out\n" for key in scene.outcomes())
        + "## Cast: Vic\n## Ending: Out\nresult: solved\n"
    )
    block = read(re.search(r'<div class="stats">.*?</div>', gm, re.DOTALL)[0])
    for key, field in fields_of(book.stats).items():
        if field.default:
            assert f"{spoken(key).capitalize()} {field.default}" in block
    assert re.search(r"Roll [\w ]+ \(needs \d+.*?%\)", read(gm))
    assert "The truth" not in gm and "<svg" not in gm
    assert players.count("<article") == 1 and "In play" in players


def test_tables_are_rolled_afresh_in_prose_and_once_for_a_card():
    rows = "".join(f"- row{n}\n" for n in range(30))
    gm, players = packed(
        "# Tale\n## Scene: Door\nHe is {table: lots}.\n\nHe is {table: lots}.\nclue: Note\n"
        "go: Out\n## Clue: Note\nIt says {table: lots}.\n## Ending: Out\nresult: solved\n"
        f"## Table: Lots\n{rows}"
    )
    assert len(set(re.findall(r"He is (row\d+)", gm))) == 2
    assert re.search(r"It says row\d+\.", players)[0] in gm
    assert "Lots (roll d30)" in gm


def test_the_pilots_trail_has_every_deduction_at_one_scale_and_its_cards_name_none():
    cut = next(iter(load_show(find_episode("pilot")).show.script.cuts.values()))
    page = run("pilot", "-o", "-").stdout
    gm, players = page.split('<div id="players">')
    pictures = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", gm)]
    sizes = [[float(n) for n in svg.get("viewBox").split()[2:]] for svg in pictures]
    assert all(width == WIDTH + 4 and height < 1.2 * WIDTH for width, height in sizes)
    drawn = " ".join(words for svg in pictures for words in svg.itertext())
    names = [cut.entries[name].name for name in cut.case.deductions]
    found = [name for name in names if name in read(gm)]
    assert len(found) > 5 and all(name in drawn for name in found)
    assert [name for name in (*names, cut.cut) if name in read(players)] == []
    assert not re.search(r"<script|https?:|\{\w+[:}]|[\x01\x02]", page.split("</style>")[1])


def test_it_names_its_own_file_and_replaces_none_without_force():
    Path("My Pie.md").write_text(CASE, "utf-8")
    assert "Wrote my-pie-pack.html" in run("My Pie.md").output
    Path("my-pie-pack.html").write_text("mine")
    refused = run("My Pie.md")
    assert refused.exit_code == 1 and "--force" in refused.output
    assert Path("my-pie-pack.html").read_text() == "mine"
    assert run("My Pie.md", "--force").exit_code == 0
    assert "Mabel" in Path("my-pie-pack.html").read_text("utf-8")
    assert "is the episode itself" in run("My Pie.md", "-f", "-o", "My Pie.md").output
    assert Path("My Pie.md").read_text("utf-8") == CASE
