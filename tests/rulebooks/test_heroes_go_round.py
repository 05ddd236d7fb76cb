"""Any printed sheet reads back as the same hero, and an edit loses nothing of a file."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.commands.describe import sheet
from solo.console.lines import story
from solo.dice.roller import Roller
from solo.engine.heroes import whole_sheet
from solo.engine.picture import Gauge
from solo.library.hero_edits import edit_hero, has_been_called
from solo.library.heroes import all_heroes, find_hero, hero_file, hero_from, read_hero
from solo.problems import FileProblems
from solo.rulebooks import REGISTRY, rulebook
from solo.tui.widgets.meters import gauge_lines, sheet_lines

NOTES = """
## My Old Cases
- The one with the parrot, which took eleven weeks and was never explained to anybody: ask Ray
- 金庫 and a \\*star\\*

## Gear
- Rope: 2
<!-- game 0123abcd gave experience +2 -->
"""
GROWN = {
    "mean-streets": "car: 4 (a red Torino)\nmannerisms:\n- hums, loudly\nweapon: a sap\n",
    "noir": "partner: Effie Doyle\n",
    "spy": "",
    "stray-bullet": "experience: 3\nwounds: 2\nJuggling: 1D\nLanguage (Thai): 3D\n"
    "raised: pistol, juggling, pistol\n",
    "vigilantes": "experience: 4000\ntraining: strength, charisma, strength\nidentity: public\n",
}


def rolled(rules, seed, more=""):
    book = rulebook(rules)
    lines = book.form(book.random_hero(Roller(seed)), seed).text.splitlines(keepends=True)
    lines = [line for line in lines if f"\n{line.partition(':')[0]}:" not in f"\n{more}"]
    return hero_file(
        "Zoë McCall", rules, f"Once sold hats, and *still* would.\n\n{''.join(lines)}{more}"
    )


def cast(rules):
    texts = [rolled(rules, seed) for seed in range(8)] + [rolled(rules, 9, GROWN[rules] + NOTES)]
    return [hero.text for hero in all_heroes(rules)[0]] + texts


def facts(hero):
    return hero.name, hero.rules, hero.role, hero.points, hero.blurb, hero.sheet, hero.own_parts


def printouts(path):
    hero = read_hero(path)
    parts = whole_sheet(hero, rulebook(hero.rules).sheet_parts(hero.sheet))
    condition = [Gauge("Toughness", 1, 3)]
    yield CliRunner().invoke(solo, ["heroes", str(path)]).stdout
    yield story(sheet(SimpleNamespace(hero=hero.name, sheet=parts, condition=condition), None))
    for width in (44, 76, 100):
        lines = gauge_lines(condition, 30) + sheet_lines(parts, width)
        yield "\n".join(f"  {line.plain}" for line in lines)


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_printed_sheet_reads_back(rules, tmp_path):
    for text in cast(rules):
        (path := tmp_path / "hero.md").write_text(text, encoding="utf-8")
        for printed in printouts(path):
            assert facts(hero_from(printed, "pasted", "")) == facts(read_hero(path)), printed


def test_a_slip_in_a_printout_is_reported_at_its_own_line():
    lines = CliRunner().invoke(solo, ["heroes", "brannock"]).stdout.splitlines()
    at = next(n for n, line in enumerate(lines) if "Vigor" in line)
    lines[at] = "  Vigor  d7"
    with pytest.raises(FileProblems, match=f"pasted:{at + 1}: Vigor"):
        hero_from("\n".join(lines), "pasted", "")


def test_a_sheet_copied_a_screenful_at_a_time_reads_back(tmp_path):
    hero = find_hero("kilowatt-hour")
    *_, wide, _ = printouts(Path(hero.file))
    lines, keys = wide.splitlines(), " Esc back  ↑↓ scroll"
    first = ["█████ THE KILOWATT HOUR", *lines[:20], "   ▼ 11 more lines · Space to read on", keys]
    with pytest.raises(FileProblems, match="pasted:22: The sheet goes on"):
        hero_from("\n".join(first), "pasted", "")
    both = "\r\n".join([*first, first[0], *lines[12:], keys])
    assert facts(hero_from(both, "pasted", "")) == facts(hero)


def edited(hero, name=None, **changes):
    book = rulebook(hero.rules)
    values = book.form_values(hero.sheet)
    before, after = book.form(values, 1).text, book.form(values | changes, 1).text
    return edit_hero(hero, name or hero.name, before, after)


def own(home, text):
    (home / "heroes").mkdir(parents=True, exist_ok=True)
    (home / "heroes" / "mine.md").write_text(text, encoding="utf-8")
    return find_hero("mine")


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_creator_opens_on_a_hero_as_they_are(rules):
    book = rulebook(rules)
    for text in cast(rules):
        hero = hero_from(text, "", "")
        values = book.form_values(hero.sheet)
        assert all(values.get(row.key, row.value) == row.value for row in book.form(values, 1).rows)


@pytest.mark.parametrize(
    ("rules", "change", "line"),
    [
        ("mean-streets", {"car": "1"}, "car: 1 (a red Torino)"),
        ("noir", {"vigor": "d12"}, "vigor: d12"),
        ("spy", {"driving": "15"}, "driving: 15"),
        ("stray-bullet", {"own-1-level": "2"}, "Juggling: 1D+1"),
        ("vigilantes", {"strength": "3"}, "strength: 3"),
    ],
)
def test_an_edit_changes_only_its_own_line(rules, change, line, home):
    was = own(home, rolled(rules, 9, GROWN[rules] + NOTES))
    now, backup = edited(was, **change)
    pairs = zip(was.text.splitlines(), find_hero("mine").text.splitlines(), strict=True)
    assert [new for old, new in pairs if old != new] == [line]
    assert (now.id, backup) == ("mine", None)


def test_a_shipped_hero_is_copied_and_keeps_their_id_and_partner():
    was = find_hero("thackeray")
    edited(was, "Inspector Trollope", partner="Constable Ng", **{"partner-running": "5"})
    now = find_hero("thackeray")
    assert Path(was.file).read_text("utf-8") == was.text
    assert (now.name, now.blurb) == ("Inspector Trollope", was.blurb)
    assert [(p.name, p.levels["running"]) for p in now.sheet.partners] == [("Constable Ng", 5)]
    assert has_been_called(now, was.name)
    assert not has_been_called(now, "Frankie Dace")


def test_a_layout_that_cannot_be_patched_is_written_anew_and_kept(home):
    table = "| Toughness | Resourcefulness | Dress Sense | Coolness |\n|-|-|-|-|\n| 3 | 3 | 3 | 6 |"
    was = own(home, f"# Sam\nSells hats.\n\n{table}\n\nDriving 2, Running 4\n{NOTES}")
    assert edited(was).hero.text == was.text
    now, backup = edited(was, driving="5", running="1")
    assert [now.sheet.levels[t] for t in ("driving", "running", "coolness")] == [5, 1, 6]
    assert (now.blurb, now.own_parts) == (was.blurb, was.own_parts)
    assert "<!-- game 0123abcd" in now.text
    assert backup.read_text("utf-8") == was.text
