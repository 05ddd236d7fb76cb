"""The manual's examples run, and its reference leaves nothing out."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.rulebooks import REGISTRY, rulebook
from solo.script import kinds
from solo.script.fields import fields_of, spoken
from solo.script.kinds import Vocabulary
from solo.script.parts import ContestScene, Title

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text("utf-8") for path in sorted((ROOT / "docs").glob("*.md"))}
EPISODES = [
    pytest.param(block, id=f"{page} {number}")
    for page, text in PAGES.items()
    for number, block in enumerate(re.findall(r"```markdown\n(.*?)```", text, re.DOTALL), 1)
    if block.startswith("# ") and "## Ending:" in block
]


@pytest.mark.parametrize("text", EPISODES)
def test_an_example_episode_is_clean_and_can_be_won(text, tmp_path):
    path = tmp_path / "example.md"
    path.write_text(text, "utf-8")
    checked = CliRunner().invoke(solo, ["check", str(path)])
    assert checked.exit_code == 0 and "warning:" not in checked.output, checked.output
    bots = ["playtest", str(path), "--runs", "12", "--jobs", "1", "--seed", "1", "--json"]
    assert re.search(r'"solved": [1-9]', CliRunner().invoke(solo, bots).stdout)


def missing(page, headings, keys):
    spans = re.findall(r"`([^`\n]+)`", PAGES[page])
    coded = {span.partition(":")[0].lower().replace("-", " ") for span in spans}
    wanted = {f"## {spoken(kind)}" for kind in headings} | set(map(spoken, keys))
    return wanted - coded


def test_the_reference_has_every_heading_and_field():
    shared = Vocabulary().fields
    others = fields_of(Title), fields_of(ContestScene), kinds.CHOICE
    keys = [key for fields in (*shared.values(), *others) for key in fields]
    headings = [*shared, *kinds.CARRIED]
    assert not missing("episodes.md", headings, [*keys, *kinds.BLOCKS, *kinds.EFFECTS])


@pytest.mark.parametrize("rules", REGISTRY)
def test_each_rulebooks_page_has_all_that_it_adds(rules):
    words = rulebook(rules).vocabulary
    own = [fields_of(kind) for kind in (*words.scenes.values(), words.stats)]
    keys = {key for fields in (*own, words.effects) for key in fields} - {*fields_of(ContestScene)}
    page = "rules.md" if rules == REGISTRY[0] else f"{rules}.md"
    assert not missing(page, words.scenes, [*keys, *words.facts, *words.traits])


def test_links_between_pages_lead_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = (path.parent / file) if file else path
            assert target.exists(), f"{path.name}: {file}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
                anchors = {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
                assert anchor in anchors, f"{path.name}: {file}#{anchor}"
