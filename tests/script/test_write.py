"""Parts know where their fields stand, and can be written back as text that loads the same."""

from pathlib import Path

import pytest
from msgspec import to_builtins

from solo.library.episodes import episode_paths
from solo.library.files import read_text
from solo.problems import Report
from solo.rulebooks import rulebook
from solo.script.load import load_script
from solo.script.write import write_episode

ROOT = Path(__file__).parent.parent.parent
FILES = [*episode_paths(), *sorted(ROOT.glob("solo/workbench/starters/*.md"))]


def script_of(text):
    report = Report("episode.md")
    script = load_script(text, report, lambda rules: rulebook(rules).vocabulary)
    report.raise_errors()
    return script


def meaning(value):
    """A part with its types, and less its places in the file."""
    if hasattr(value, "__struct_fields__"):
        fields = set(value.__struct_fields__) - {"line", "spans"}
        return {"": type(value).__name__} | {name: meaning(getattr(value, name)) for name in fields}
    return [meaning(item) for item in value] if isinstance(value, tuple) else value


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_cut_of_every_episode_loads_the_same_once_written_back(path):
    for episode in script_of(read_text(path)).cuts.values():
        (again,) = script_of(write_episode(episode)).cuts.values()
        parts = {(part.kind, part.id): part for part in again.parts()}
        assert len(parts) == len(list(episode.parts()))
        for part in episode.parts():
            assert meaning(parts[part.kind, part.id]) == meaning(part)
        assert to_builtins(again.case) == to_builtins(episode.case)
        assert (again.start, again.clock, again.deadline) == (
            episode.start,
            episode.clock,
            episode.deadline,
        )


def test_a_part_knows_the_lines_of_each_field():
    text = "# T\n## Place: Bar\nProse.\n## Place: Yard\ntakes: 5\nagain:\n  Still wet.\n  Very.\n"
    (episode,) = script_of(text).cuts.values()
    yard = episode.places["yard"]
    assert (yard.takes, yard.spans) == (5, {"takes": ((5, 5),), "again": ((6, 8),)})
    assert (yard.line_of("again"), yard.line_of("opens")) == (6, 4)
