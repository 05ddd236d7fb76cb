"""Datasworn's oracle tables. What `solo tables --json` prints has nearly the same shape."""

from collections import Counter
from collections.abc import Iterator

from solo.oracle.formats.build import Entry, Head, numbered, weighted
from solo.oracle.formats.json_values import Found, Node, as_roll, as_text
from solo.oracle.links import MOST_TIMES, Link, again, document_key, pieces
from solo.oracle.names import told_apart
from solo.oracle.table import Table
from solo.problems import Report
from solo.text import slug

_TEXTS = ("text", "text2", "text3")


def read_datasworn(found: list[Found], report: Report) -> list[Table]:
    # A ruleset has many tables called "Feature"; their collections tell them apart.
    names = told_apart([one.path for one in found])
    tables = []
    for (node, path), name in zip(found, names, strict=True):
        also = [slug(" ".join(path[-2:]))] if name != path[-1] else []
        if known := node.text("_id", "id"):
            also.append(document_key(known))
        tables += _table(node, name, tuple(also), report)
    return tables


def truth_in(node: Node, path: tuple[str, ...]) -> Iterator[Found]:
    """If the object is a truth, its options in the shape of any other table."""
    options = _objects(node.get("options"))
    if not any(
        "quest_starter" in each or (_roll(each) and "description" in each) for each in options
    ):
        return
    rows = []
    for place, option in enumerate(options):
        text = " ".join(filter(None, (option.text("summary"), option.text("description"))))
        rows.append(_like(option, **option | {"text": text, "text2": option.text("quest_starter")}))
        # Early versions give an option's own table neither a name nor the id that calls for it.
        if isinstance(inner := option.get("table"), Node):
            inner.setdefault("name", f"{path[-1]} {place + 1}")
            called = (
                p.document for p in pieces(text) if isinstance(p, Link) and "/truths/" in p.document
            )
            inner.setdefault("_id", next(called, ""))
    labels = Node(text="Truth", text2="Quest starter")
    dice = node.text("dice") if any(map(_roll, options)) else ""
    yield Found(_like(node, rows=rows, dice=dice, column_labels=labels), path)


def _objects(value: object) -> list[Node]:
    return [item for item in value if isinstance(item, Node)] if isinstance(value, list) else []


def _like(node: Node, /, **fields: object) -> Node:
    made = Node(fields)
    made.line = node.line
    return made


def _table(node: Node, name: str, also: tuple[str, ...], report: Report) -> list[Table]:
    listed = node.get("rows")
    rows = []
    for place, row in enumerate(listed if isinstance(listed, list) else [], 1):
        if isinstance(row, Node) or as_text(row):
            rows.append(row if isinstance(row, Node) else Node(text=row))
        else:
            report.error(node.line, f'Row {place} of "{name}" cannot be read, so it is left out.')
    # A null roll is how Datasworn prints a row that only a sister table can reach.
    rows = [row for row in rows if row.get("roll", row.get("min", "")) is not None] or rows
    fields = [key for key in _TEXTS if key == "text" or any(row.text(key) for row in rows)]
    labels = node.get("column_labels")
    columns = tuple(labels.text(key) for key in fields) if isinstance(labels, Node) else ()
    entries = []
    for row in rows:
        first, *others = (row.text(key) for key in fields)
        template = row.get("template")
        filled = template.text("text") if isinstance(template, Node) else ""
        text = filled or _with_rolls(first or row.text("result"), row, also)
        entries.append(Entry(row.line or node.line, (text, *others), _roll(row)))
    read = numbered if any(entry.roll or not any(entry.cells) for entry in entries) else weighted
    return read(Head(name, node.line, node.text("dice"), columns, also), entries, report)


def _roll(row: Node) -> str:
    roll = row.get("roll")
    ends = roll if isinstance(roll, Node) else row
    low, high = ends.text("min", "low"), ends.text("max", "high")
    return as_roll(low, high) or as_text(roll)


def _with_rolls(text: str, row: Node, own: tuple[str, ...]) -> str:
    """The row's text, saying in words any further roll that only its data asks for."""
    wanted: Counter[str] = Counter()
    for roll in _objects(row.get("oracle_rolls")):
        if roll.get("auto") is not False:
            oracle, times = roll.text("oracle"), roll.text("number_of_rolls")
            count = int(times) if times.isdecimal() and len(times) < 3 else 1
            wanted["" if document_key(oracle) in own else oracle] += count
    said = [piece for piece in pieces(text) if isinstance(piece, Link)]
    repeats = min(wanted.pop("", 0), MOST_TIMES)
    if repeats > 1 and not again(text) and not any(link.document in own for link in said):
        text = f"Roll {repeats} times. {text}"
    for oracle, count in wanted.items():
        missing = count - sum(link.times for link in said if link.document == document_key(oracle))
        link = f"[{oracle.rpartition('/')[2].replace('_', ' ')}]({oracle})"
        if missing > 0:
            more = f"Roll {min(missing, MOST_TIMES)} times on {link}" if missing > 1 else link
            text = more if again(text) and not repeats else f"{text} {more}"
    return text
