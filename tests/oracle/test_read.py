from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.dice.roller import Roller
from solo.oracle.check import check_tables, usable_tables
from solo.oracle.draw import draw
from solo.oracle.read import read_tables
from solo.oracle.table import Table, by_id
from solo.problems import Report

FIXTURES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "fixtures").iterdir())
}


def read(text, file="t.md", **more):
    report = Report(file)
    return read_tables(text, file, report, **more), report.problems


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def fixture(file):
    tables, problems = read(FIXTURES[file], file)
    assert problems == []
    return tables


def test_markdown():
    coffee, sergeant, lot, lockers, aliases = fixture("precinct.md")
    assert rows(coffee) == [
        (1, 3, "Burnt"),
        (4, 4, "Cold, with a skin you could stand a spoon on"),
        (5, 5, "Fresh, says {hero}"),
    ]
    assert (sergeant.name, sergeant.dice) == ("Desk sergeant", "2d6")
    assert [odds * 36 for odds in sergeant.odds()] == [15, 6, 14, 1]
    assert lot.columns == ("Car", "Dent")
    assert rows(lot)[1:] == [(6, 96, "Brown van"), (97, 100, "Café truck · Left | right")]
    assert lot.rows[1].cells == ("Brown van", "")
    assert (lockers.dice, lockers.rows[2].line) == ("d3", 35)
    assert (aliases.dice, len(aliases.rows), rows(aliases)[8]) == ("d66", 36, (23, 23, "Ike"))


def test_csv_and_plain_text():
    [shop], [weather] = fixture("pawnshop.csv"), fixture("weather.txt")
    assert (shop.name, shop.dice, shop.columns) == ("pawnshop", "d20", ("Item", "Story"))
    assert shop.rows[2].cells == ("Café sign", 'Says "Open"')
    assert rows(weather)[1:3] == [(2, 3, "Rain, sideways"), (4, 4, "12 degrees and falling")]


def test_datasworn_rows_keep_their_lines_links_and_further_rolls():
    cargo, crate = tables = fixture("datasworn.json")
    assert [row.line for row in cargo.rows] == [13, 14, 15]
    assert rows(crate)[0] == (1, 2, "Empty")
    drawn = draw(by_id(tables), "crate", Roller(0, loaded=[3, 100, 1, 61]))
    assert drawn.text == "Bananas; Left shoes (A mixed load)"


def test_foundry_is_rolled_on_its_ranges():
    [phone] = fixture("foundry.json")
    assert rows(phone)[:2] == [(1, 7, "It eats 1d4 dimes & hums."), (8, 9, "It rings: For you.")]
    tables = by_id([phone, *fixture("precinct.md")])
    assert draw(tables, "payphone", Roller(0, loaded=[10, 1])).text == "Burnt"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("t.md", "\ufeff1-2. a\r\n3. b c\r\n4-6. d\r\n"),
        ("t.md", "1–2 a\n3 b\n  c\n4 to 6 d"),
        ("t.md", "- 1-2: a\n- 3: b c\n- 4-6: d"),
        ("t.md", "* (x2) a\n\n* b\nc\n\n* (3×) d"),
        ("t.md", "---\ntags: x\n---\n1. (x2) a\n1. b c\n1. (x3) d"),
        ("t.md", "d6|x\n-|-\n1,2|a\n3|b\nc\n4+|d"),
        ("t.md", "|D6|x|\n|-|-|\n|**1—2**|a|\n<!-- x -->\n|3|b|\n||c|\n\n|4-6|d|"),
        ("t.md", "|d6|x|\n|-|-|\n|2 or less|a|\n|3|b\nc|\n|4-6|d|"),
        ("t.md", "1-2 | a\n3 | b<br>c\n4-6 | d"),
        ("t.md", "|d6|x|d6|x|\n|-|-|-|-|\n|1-2|a|4-6|d|\n|3|b c|||"),
        ("t.md", "|x|Weight|\n|-|-|\n|a|2|\n|b c||\n|d|3|"),
        ("t.md", "> [!note]\n> 1-2. a\n> 3. b c\n> 4-6. d"),
        ("t.txt", "d6\tResult\n1-2\ta\n3\tb c\n4-6\td"),
        ("t.txt", "(x2) a\n\nb c\n(x3) d"),
        ("t.CSV", "1-2,a\n3,b c\n4-6,d"),
        ("t.csv", 'My table;;\n;;\nRoll;Result;\n1-2;a;\n3.0;"b\nc";\n4-6;d;'),
        ("t.csv", "sep=;\nResult;d6\na;1-2\nb c;3\nd;4-6"),
        ("t.csv", "Min,Max,Result\n1,2,a\n3,3,b c\n4,6,d"),
        ("t.tsv", "weight\ttext\n2\ta\n1\tb c\n3\td"),
        ("t.json", '["(x2) a", "b c", "(x3) d"]'),
    ],
)
def test_one_table_however_it_is_written(file, text):
    [table], problems = read(text, file)
    assert problems == []
    assert (table.name, table.dice) == ("t", "d6")
    assert rows(table) == [(1, 2, "a"), (3, 3, "b c"), (4, 6, "d")]


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("2-6. a\n7-12. b", "2d6", (7, 12)),
        ("11-36. a\n41-66. b", "d66", (41, 66)),
        ("01-50. a\n51-99. b\n00. c", "d100", (100, 100)),
        ("|d100|x|\n|-|-|\n|00-49|a|\n|50-99|b|", "d100-1", (50, 99)),
        ("1-9. a\n0. b", "d10", (10, 10)),
        ("dice: 2d2\n- a\n- b\n- c", "2d2", (4, 4)),
        ("- a\n" * 66, "d66 flat", (66, 66)),
        ("- 1 man\n- 2 men", "d2", (2, 2)),
    ],
)
def test_the_dice_follow_from_the_rows(text, dice, last):
    [table], problems = read(text)
    assert (table.dice, rows(table)[-1][:2], problems) == (dice, last, [])
    assert check_tables(by_id([table])) == []


def test_of_two_roll_columns_the_one_that_reaches_every_row_is_used():
    [table], [problem] = read("|d4 (day)|d4 (night)|Who|\n|-|-|-|\n|—|1-3|Cat|\n|1-4|4|Cop|")
    assert rows(table) == [(1, 3, "Cat"), (4, 4, "Cop")]
    assert "d4 (day)" in problem.message


def test_one_row_that_looks_marked_does_not_swallow_a_plain_list():
    [table], _ = read("Knife\nRope\n38. Special\nPipe\nWrench", "t.txt")
    assert [row.text for row in table.rows] == ["Knife", "Rope", "38. Special", "Pipe", "Wrench"]


def test_commas_in_a_sheet_of_one_column_are_only_commas():
    [table], problems = read("Run, fast\nHide, badly\nSing\nWait\nNap", "t.csv")
    assert (len(table.rows), table.rows[0].text, problems) == (5, "Run, fast", [])


def test_a_table_inside_an_episode_has_the_episodes_lines():
    [table], problems = read("\n- a\n- b\n", "pilot.md", first_line=40, name="Tips")
    assert (table.name, table.file, table.rows[1].line, problems) == ("Tips", "pilot.md", 42, [])


@pytest.mark.parametrize(
    ("file", "text", "line", "cause"),
    [
        ("t.md", "|d4|x|\n|-|-|\n|1-3|a|\n|four|b|", 4, '"four" is not a roll'),
        ("t.md", "|d4|x|\n|-|-|\n|1-4|a|\n|—|b|", 4, "has no roll"),
        ("t.md", "|d4|x|\n|-|-|\n|1-4|a|b|", 3, "more cells"),
        ("t.md", "- a\n- (x0) b", 2, "no weight"),
        ("t.md", "- a\n<!--\n- b", 2, "never ends"),
        ("t.md", "# A\n- a\n# B\nx\ny\nz", 4, "read as prose"),
        ("t.md", "# A\n- a\n# a\n- b", 3, "already a table"),
        ("t.md", "- (x999999) a", 1, "add up to more"),
        ("t.md", "|1000000d1000000|x|\n|-|-|\n|1|a|", 1, "too much to roll"),
        ("t.md", "", 1, "no table"),
        ("t.csv", "d6,Result\n03-Jan,a\n4-6,b", 2, "become a date"),
        ("t.csv", 'd6,Result\n1-3,"a\n4-6,b', 2, "never closed"),
        ("t.json", '{\n"rows": [,]}', 2, "not valid JSON"),
        ("t.json", '{"rows": [{"min": 1.0, "max": 2.0, "text": "a"},\n{"max": 6}]}', 2, "? to 6"),
        pytest.param("t.json", "[" * 500_000, 1, "too deeply", id="nested"),
        ("t.txt", "x\n" * 200_001, 0, "Split it up"),
        ("t.xlsx", "PK", 0, "kind of file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_reported_by_line(file, text, line, cause):
    _, [problem] = read(text, file)
    assert problem.line == line
    assert cause in str(problem)


SCRAPS = [*'|-#\n\t",;:{}[]0 9', "", "00", "d66", "<!--", "null", "{table: coffee}", "Roll twice"]
EDITS = st.tuples(st.integers(0, 1200), st.integers(0, 30), st.sampled_from(SCRAPS))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(FIXTURES)), st.lists(EDITS, max_size=6))
def test_a_mangled_file_gives_problems_or_tables_that_can_be_drawn(file, edits):
    text = FIXTURES[file]
    for place, cut, scrap in edits:
        place %= len(text) + 1
        text = text[:place] + scrap + text[place + cut :]
    found, problems = read(text, file)
    assert found or problems
    assert msgspec.json.decode(msgspec.json.encode(found), type=list[Table]) == found
    tables = by_id(found)
    usable = usable_tables(tables)
    assert (usable == tables) == all(problem.warning for problem in check_tables(tables))
    roller, used = Roller(1), {}
    for table in usable.values():
        assert sum(table.odds()) == 1
        assert all(draw(usable, table.name, roller, used).cells for _ in range(5))


JAZZ = "Jazz Club Trouble (d6)\n1 A fight\n2 Dark\n3-6 {}\n\n{}\nStardust\nSolitude\nMisty\n"


@pytest.mark.parametrize(
    ("row", "title", "warned"),
    [("{table: songs}", "Songs", []), ("A raid", "Songs:", []), ("A raid", "Songs", [6])],
)
def test_plain_text_has_titles_without_marks(row, title, warned):
    (trouble, songs), problems = read(JAZZ.format(row, title), "jazz.txt")
    assert (trouble.name, trouble.dice, len(trouble.rows)) == ("Jazz Club Trouble", "d6", 3)
    assert (songs.name, rows(songs)) == (
        "Songs",
        [(1, 1, "Stardust"), (2, 2, "Solitude"), (3, 3, "Misty")],
    )
    assert [problem.line for problem in problems] == warned


@pytest.mark.parametrize("file", ["t.txt", "t.md"])
@pytest.mark.parametrize(
    "text",
    [
        "1 a\n2 b\n3 c\n\nStray",
        "1 a\n2 b\n3 c\n\nSongs\nStray\nMisty",
        "Stray\nMisty\n- a\n- b\n- c",
        "- a\n- b\n- c\n\nStray:",
        "## One\n- a\n- b\n- c\n## Two\nStray\nMisty",
        "|d4|x|\n|-|-|\n|1-2|a|\n|3-4|b|\n\nStray\nMisty",
    ],
)
def test_no_row_is_dropped_in_silence(file, text):
    tables, problems = read(text, file)
    line = 1 + text[: text.index("Stray")].count("\n")
    kept = any(row.text == "Stray" for table in tables for row in table.rows)
    assert kept or any(problem.line in (line - 1, line) for problem in problems)
