"""Hero files as people keep them, through the commands, in every rulebook."""

import json
import re

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.library.heroes import all_heroes, find_hero
from solo.rulebooks import REGISTRY
from tests.support import Play

FRONT = "---\ntags: [pc, noir]\naliases:\n  - The Nose\ncreated: 2026-03-01\nstatus:\n---\n"
GEAR = "\n## Gear\n- Lock picks\n- Rope: 2\n- Raised-print cards\n"
SHOWN = "\nGear\n  • Lock picks\n  • Rope: 2\n  • Raised-print cards\n"
JOB = "# Job\nrules: {}\n## Scene: Door\n- Win\n  go: Won\n## Ending: Won\nresult: solved\n"


def run(*args, lines="", columns=80):
    result = CliRunner().invoke(solo, list(map(str, args)), lines, env={"COLUMNS": str(columns)})
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def keep(home):
    """Stores a ready-made hero as the player's own `sam`, between other text."""

    def store(rules, before="", after=""):
        path = home / "heroes" / "sam.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        star = all_heroes(rules)[0][0]
        path.write_text(before + star.text + after, encoding="utf-8")
        (home / "job.md").write_text(JOB.format(rules))
        return path

    return store


@pytest.mark.parametrize("rules", REGISTRY)
def test_front_matter_changes_nothing_and_gear_is_added_to_the_sheet(keep, rules):
    keep(rules)
    plain = run("heroes", "sam")
    path = keep(rules, FRONT, GEAR)
    assert run("heroes", "sam") == plain + SHOWN
    assert "clean" in run("check", path)


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_saved_game_has_the_gear_when_the_file_is_gone(keep, home, rules):
    path = keep(rules, FRONT, GEAR)
    run("play", home / "job.md", "--hero", "sam", "--plain", lines="note a start\nquit\n")
    path.unlink()
    assert "Lock picks" in run("resume", "--plain", lines="sheet\n")


@pytest.mark.parametrize(("rules", "total"), [("stray-bullet", 5), ("vigilantes", 502)])
@pytest.mark.parametrize(
    "line", ["experience: 2", "| Experience | 2 |", "1. Experience - 2", "- [x] experience: 2"]
)
def test_a_hero_who_grows_keeps_all_that_the_player_wrote(keep, home, rules, total, line):
    path = keep(rules, FRONT, f"\n{line}\n{GEAR}")
    run("play", home / "job.md", "--hero", "sam", "--plain", lines="win\nyes\n")
    assert find_hero("sam").sheet.experience == total
    assert run("heroes", "sam").endswith(SHOWN)
    assert path.read_text(encoding="utf-8").startswith(FRONT)


@pytest.mark.parametrize(
    ("typed", "title", "rows"),
    [
        ("Gear:\n  Rope\n  Gun", "Gear", ["Rope", "Gun"]),
        ("## Kit\n| Item | Count |\n|---|---|\n| Rope | 2 |", "Kit", ["Rope: 2"]),
        ("## Old flames\n1. **Rita**\n2. [[Lou]]", "Old flames", ["Rita", "Lou"]),
        ("## Notes\nOwes Lou money.", "Notes", ["Owes Lou money."]),
        ("Cash: $40", "Notes", ["Cash: $40"]),
        ("- [ ] Overweight", "Notes", ["[ ] Overweight"]),
    ],
)
def test_the_players_own_lines_are_shown_in_play(typed, title, rows):
    star = find_hero("dace")
    *parts, own = Play("# T\n## Scene: A\nHello.", f"{star.text}\n{typed}\n").view.sheet
    assert (own.title, [text for text, _ in own.rows]) == (title, [f"• {row}" for row in rows])
    assert parts == Play("# T\n## Scene: A\nHello.", "dace").view.sheet


@pytest.mark.parametrize(
    "text",
    [
        "---\nname: Nell\ntoughness: 2\nresourcefulness: '4'\ndress sense: 1\ncoolness: 5\n---\n",
        "# **Nell**\n| Trait | Level |\n|---|---|\n| Toughness | 2 |\n| Resourcefulness | 4 |\n"
        "| Dress sense | 1 |\n| Coolness | 5 |",
        "# Nell\n| Toughness | Resourcefulness | Dress sense | Coolness |\n|-|-|-|-|\n|2|4|1|5|",
        "# Nell\n> toughness: 2\n> resourcefulness: 4\n\n- [x] dress sense: 1\n- [x] coolness: 5",
    ],
)
def test_traits_are_read_out_of_an_editors_marks(tmp_path, text):
    path = tmp_path / "nell.md"
    path.write_text("# Nell\ntoughness: 2\nresourcefulness: 4\ndress sense: 1\ncoolness: 5\n")
    plain = run("heroes", path)
    path.write_text(text)
    assert run("heroes", path) == plain


def test_a_misspelt_trait_after_the_gear_is_still_an_error(keep):
    path = keep("mean-streets", after=f"{GEAR}\ndrivng: 3\n")
    result = CliRunner().invoke(solo, ["check", str(path)])
    assert result.exit_code and 'Did you mean "driving"?' in result.output


def test_a_remark_after_a_level_is_shown(keep):
    keep("mean-streets", after="rank: 1 (sergeant)\n")
    assert re.search(r"Rank +1 \(sergeant\)", run("heroes", "sam"))


def test_the_list_of_heroes_is_a_table_that_fits():
    listed = json.loads(run("heroes", "--json"))
    table, footnote = run("heroes").split("\n\n")
    head, *rows = table.splitlines()
    points = {row.split()[0]: row[head.index("POINTS") :] for row in rows}
    assert list(points) == [each["id"] for each in listed]
    assert [points[name] for name in ("dace", "calloway", "load-bearer")] == ["33", "44*", "-"]
    assert max(map(len, rows)) <= 80 and footnote.startswith("* Outside the rules")
    assert all(each["role"] in run("heroes", columns=200) for each in listed[-2:])
    assert "7 over the budget" in run("heroes", "calloway")
