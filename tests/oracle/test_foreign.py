"""Tables as Foundry, Datasworn, Obsidian and spreadsheets keep them, through the commands."""

import json

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.dice.roller import Roller
from solo.library.oracle import load_oracle
from solo.oracle.draw import draw

ID, OTHER = "Ab12Cd34Ef56Gh78", "Zy98Xw76Vu54Ts32"
CABS = "oracle_rollable:city/street/cabs"


def run(*words):
    return CliRunner().invoke(solo, [str(word) for word in words])


def said(result):
    return result.output + str(result.exception or "")


@pytest.fixture
def put(home):
    def put(name, content):
        path = home / "oracle" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        path.write_text(text, "utf-8")
        return path

    return put


def read(path):
    result = run("tables", path, "--json")
    assert result.exit_code == 0, said(result)
    return {table["name"]: table for table in json.loads(result.stdout)}


def texts(table):
    return [row["text"] for row in table["rows"]]


def rolled(name):
    result = run("roll", name, "--seed", 1)
    assert result.exit_code == 0, said(result)
    return result.stdout.partition("  (")[0]


def outcomes(name):
    tables = load_oracle("noir").tables
    return {draw(tables, name, Roller(seed)).text for seed in range(60)}


def foundry(name, *results, formula="", id=ID):
    """A result is its text or its fields. Unless it has a range, it takes the next number."""
    fields = [{"text": each} if isinstance(each, str) else each for each in results]
    rows = [{"range": [n, n]} | each for n, each in enumerate(fields, 1)]
    formula = formula or f"1d{rows[-1]['range'][1]}"
    return {"_id": id, "name": name, "formula": formula, "results": rows}


def datasworn(name, id, *rows):
    fields = [{"text": each} if isinstance(each, str) else each for each in rows]
    numbered = [{"roll": {"min": n, "max": n}} | each for n, each in enumerate(fields, 1)]
    return {"_id": id, "name": name, "dice": f"1d{len(rows)}", "rows": numbered}


def cabs(*last):
    return foundry("Cabs", "Red", "Blue", *last)


def twice(oracle):
    rolls = [{"oracle": oracle, "auto": True, "number_of_rolls": 2}]
    return datasworn("Cabs", CABS, "Red", "Blue", {"text": "Roll twice", "oracle_rolls": rolls})


SELF = {"text": "Cabs", "documentCollection": "RollTable", "documentId": ID, "range": [3, 3]}


@pytest.mark.parametrize(
    "table",
    [
        cabs(
            {"name": "Cabs", "description": "<p>Roll twice</p>", "documentUuid": f"RollTable.{ID}"}
        ),
        cabs({"text": "Roll twice", "documentCollection": "city.tables", "documentId": ID}),
        cabs(f"@Compendium[city.tables.{ID}]{{Roll twice}}"),
        cabs(SELF, SELF),
        cabs("Roll twice", SELF, SELF),
        twice(CABS),
        twice(None),
        datasworn("Cabs", CABS, "Red", "Blue", f"[Roll twice](datasworn:{CABS})"),
        "- Red\n- Blue\n- Roll twice on [[Cabs]]",
    ],
)
def test_a_link_to_its_own_table_rolls_twice(put, table):
    read(put("cabs.md" if isinstance(table, str) else "cabs.json", table))
    assert outcomes("cabs") == {"Red", "Blue", "Red; Blue", "Blue; Red"}


def test_words_before_roll_twice_are_kept(put):
    put("cabs.md", "- Red\n- A pile-up (roll twice)")
    assert outcomes("cabs") == {"Red", "Red; Red (A pile-up)"}


def test_a_table_that_only_rolls_itself_is_an_error(put):
    path = put("cabs.json", foundry("Cabs", f"@UUID[RollTable.{ID}]{{Roll twice}}"))
    assert "Every row says to roll again" in said(run("tables", path))


@pytest.mark.parametrize("title", ["d2 Cabs", "1d2: Cabs", "Cabs - d2", "Roll d2 for Cabs"])
@pytest.mark.parametrize(
    ("file", "rows"),
    [
        ("x.txt", "1 Red\n2 Blue"),
        ("x.txt", "Red\nBlue"),
        ("x.md", "\n- Red\n- Blue"),
        ("x.csv", "1,Red\n2,Blue"),
    ],
)
def test_a_title_gives_the_name_and_the_die(put, title, file, rows):
    [(name, table)] = read(put(file, f"{title}\n{rows}\n")).items()
    assert (name, table["dice"], texts(table)) == ("Cabs", "d2", ["Red", "Blue"])


def test_a_row_that_starts_with_dice_is_no_title(put):
    table = read(put("x.txt", "2d6 thugs\nA dog\nA cat"))["x"]
    assert texts(table) == ["2d6 thugs", "A dog", "A cat"]


def with_dice(put, dice, low):
    bad, good = {"range": [low, low], "text": "Bad"}, {"range": [low + 1, 6], "text": "Good"}
    return [
        put("a.md", f"| {dice} | Result |\n|---|---|\n| {low} | Bad |\n| {low + 1}+ | Good |"),
        put("b.md", f"## Luck ({dice})\n{low}: Bad\n{low + 1}+: Good"),
        put("c.csv", f"{dice},Result\n{low},Bad\n{low + 1}+,Good"),
        put("d.json", foundry("Luck", bad, good, formula=dice)),
    ]


@pytest.mark.parametrize(
    ("dice", "low", "odds"),
    [("2dF", -2, 1 / 9), ("2d6kh1", 1, 1 / 36), ("2d6 drop highest", 1, 11 / 36)],
)
def test_any_dice_have_their_true_odds(put, dice, low, odds):
    for path in with_dice(put, dice, low):
        [table] = read(path).values()
        assert table["rows"][0]["odds"] == pytest.approx(odds)


@pytest.mark.parametrize("dice", ["2d6r1", "4d6>4"])
def test_dice_that_are_not_understood_are_an_error(put, dice):
    for path in with_dice(put, dice, 1):
        result = run("tables", path)
        assert result.exit_code and f"{path.name}:1" in said(result) and dice in said(result)


@pytest.mark.parametrize(
    "text",
    [
        "| d2 | Result |\n|---|---|\n| 1 | Red |\n| 2 | Blue |\n^cabs",
        "- Red ^a1\n- Blue\n\n^cabs",
        "- Red %%his%%\n%%\n- Green\n%%\n- Blue",
        "---\ntags:\n- taxi\n---\n- Red ![[red.png|200]]\n![[Map]]\n- Blue",
        "| d2 | Result |\n|---|---|\n| 1 | [[Paint/Crimson\\|Red]] |\n| 2 | [[Blue]] |",
        "- [[Weather|Red]]\n- [[Notes#Weather|Blue]]",
    ],
)
def test_a_note_reads_as_obsidian_shows_it(put, text):
    put("cabs.md", text)
    assert outcomes("cabs") == {"Red", "Blue"}


def test_a_wikilink_still_rolls_on_a_table(put):
    put("cabs.md", "- Red")
    put("rank.md", "- [[Cabs|a cab]], [[Cabs]], [[Weather]]")
    cab, again, weather = rolled("rank").split(", ", 2)
    assert (cab, again) == ("Red", "Red") and weather != "Weather"


def test_an_episode_hides_what_obsidian_hides(tmp_path):
    path = tmp_path / "note.md"
    path.write_text(
        "# Note\noracle: off\n\n## Scene: Rank\n"
        "[[People/Al|The cabbie]] waits. ![[al.png]] %%He did it.%% ^rank\n\n"
        "- Leave\n  go: Out\n\n## Ending: Out\nresult: solved\n"
    )
    assert "\nThe cabbie waits.\n" in run("play", path, "--plain", "--seed", 1).stdout


WEATHER = "oracle_rollable:moon/dome/weather"


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize(
    ("caller", "called"),
    [
        (
            datasworn("Hatch", CABS, f"[Weather](datasworn:{WEATHER})"),
            datasworn("Dome Air", WEATHER, "Dust"),
        ),
        (
            foundry("Hatch", f"@UUID[RollTable.{OTHER}]{{Weather}}"),
            foundry("Dome Air", "Dust", id=OTHER),
        ),
    ],
)
def test_a_link_finds_its_table_by_id(put, caller, called, apart):
    put("a.json", caller if apart else [caller, called])
    if apart:
        assert rolled("hatch") == "Weather"
        put("b.json", called)
    assert rolled("hatch") == "Dust"


def test_results_that_share_a_roll_are_drawn_together(put):
    map_, pen = {"text": "A map", "range": [1, 2]}, {"text": "A pen", "range": [2, 3]}
    table = read(put("x.json", foundry("Box", map_, pen)))["Box"]
    assert texts(table) == ["A map", "A map; A pen", "A pen"]


@pytest.mark.parametrize(
    "result",
    [
        {"text": OTHER, "documentCollection": "city.items", "documentId": OTHER},
        {"documentUuid": f"Compendium.city.items.Item.{OTHER}"},
        f"@UUID[Compendium.city.items.Item.{OTHER}]",
        f"Two of @Item[{OTHER}]",
    ],
)
def test_a_bare_document_id_is_an_error_that_names_its_row(put, result):
    path = put("x.json", foundry("Box", f"@UUID[Item.{ID}]{{A map}}", result))
    shown = run("tables", path)
    assert shown.exit_code and 'The row for 2 in "Box" gives only the id' in said(shown)
    assert outcomes("box") == {"A map"}


def collection(name, *inner):
    return {"name": name, "contents": dict(enumerate(inner))}


def smell(side):
    table = datasworn("Smell", f"oracle_rollable:city/{side.lower()}/bar/smell", side)
    return collection(side, collection("Bar", table))


@pytest.mark.parametrize(
    ("file", "content", "names"),
    [
        ("x.json", [smell("East"), smell("West")], ["East Bar Smell", "West Bar Smell"]),
        ("x.md", "# East\n## Smell\n- a\n# West\n## Smell\n- b", ["East Smell", "West Smell"]),
        ("x.md", "|d1|Song|\n|-|-|\n|1|a|\n\n|d1|Barman|\n|-|-|\n|1|b|", ["Song", "Barman"]),
    ],
)
def test_tables_are_named_for_their_collection_or_column(put, file, content, names):
    assert list(read(put(file, content))) == names


@pytest.mark.parametrize("file", ["{}-peril.md", "{}/peril.md", "{}.md"])
def test_tables_of_one_name_in_two_files_can_both_be_rolled(put, file):
    for place in ("docks", "roofs"):
        put(
            file.format(place),
            f"## Peril\n- On the {place}\n## Walk the {place}\n- {{table: Peril}}",
        )
    for place in ("docks", "roofs"):
        assert rolled(f"{place} peril") == rolled(f"walk the {place}") == f"On the {place}"
    assert 'Did you mean "docks' in said(run("roll", "peril"))


def test_a_datasworn_truth_is_a_table(put):
    options = [
        {"roll": {"min": 1, "max": 75}, "summary": "Rain.", "quest_starter": "A flood."},
        {"roll": {"min": 76, "max": 100}, "summary": "Fog.", "description": "It never lifts."},
    ]
    path = put("x.json", {"truths": {"sky": {"name": "Sky", "dice": "1d100", "options": options}}})
    rows = [(row["text"], row["odds"]) for row in read(path)["Sky"]["rows"]]
    assert rows == [("Rain. · A flood.", 0.75), ("Fog. It never lifts.", 0.25)]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("x.md", "| 1d6-4 | Mood |\n|---|---|\n| -3--2 | a |\n| -1-0 | b |\n| 1-2 | c |"),
        ("x.md", "dice: d6-4\n-3--2: a\n-1-0: b\n1-2: c"),
        ("x.txt", "−3–−2 a\n-1 to 0 b\n1--2 c"),
        ("x.csv", "Min,Max,Mood\n-3,-2,a\n-1,0,b\n1,2,c"),
    ],
)
def test_a_range_can_be_negative(put, file, text):
    rows = read(put(file, text))["x"]["rows"]
    assert [(row["low"], row["high"]) for row in rows] == [(-3, -2), (-1, 0), (1, 2)]


def test_subfolders_are_read_unless_hidden_or_another_rulebooks(put):
    for folder in ("harbor/north", "noir/old", "spy", ".trash", "harbor/.obsidian"):
        put(f"{folder}/tugs.md", f"## Tugs {folder}\n- Edna")
    found = {key for key in load_oracle("noir").tables if key.startswith("tugs")}
    assert found == {"tugs-harbor-north", "tugs-noir-old"}
    assert rolled("tugs harbor north") == "Edna"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Weight\nRed,3\nBlue,1\nTotal,4",
        "Name,Weight\nTOTAL (all cabs):,4\nRed,3\nBlue,1",
        "Name,Weight\nRed,3\nBlue,1\n,4",
        "Name,Weight\nRed,3\nBlue,1\nSum,=SUM(B2:B3)",
        'Name,Weight\nRed,900\nBlue,300\nSubtotal,"1,200"\nGrand total,"1,200"',
        "d4,Result\n1-3,Red\n4,Blue\nTotal,2",
    ],
)
def test_a_total_is_not_a_row(put, text):
    path = put("x.csv", text)
    rows = [(row["text"], row["odds"]) for row in read(path)["x"]["rows"]]
    assert rows == [("Red", 0.75), ("Blue", 0.25)]
    assert not run("tables", path).stderr


def test_a_total_that_is_out_of_date_is_left_out_with_a_warning(put):
    result = run("tables", put("x.csv", "Name,Weight\nRed,3\nBlue,1\nTotal,9"))
    assert "2 rows" in result.stdout and "x.csv:4: warning" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "Name,Weight\nSlight,3\nHeavy,2\nTotal,1",
        "Name,Weight\nSlight,1\nTotal,1\nHeavy,1",
        "Name,Weight\nRain,3\nFog,1\nTotal eclipse,4",
        "d3,Damage\n1,Slight\n2,Heavy\n3,Total",
        "Name\nSlight\nHeavy\nTotal",
    ],
)
def test_a_result_may_be_called_total(put, text):
    assert len(read(put("x.csv", text))["x"]["rows"]) == 3
