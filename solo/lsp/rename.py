"""Renames something, and reads the result again to be sure that nothing else has changed."""

from typing import NamedTuple

from solo.library.oracle import load_oracle
from solo.lsp.index import Index, Name
from solo.lsp.locate import Use, bare
from solo.lsp.source import Stretch
from solo.problems import SoloError
from solo.script.names import Names
from solo.script.slots import SLOT
from solo.script.steps import Prose, words_of
from solo.text import single_line, slug


class Edit(NamedTuple):
    where: Stretch
    text: str


def renamable(index: Index, offset: int) -> tuple[Use, str]:
    """The use at the cursor, and the full name of what it means. Raises SoloError to refuse."""
    if errors := index.errors:
        said = f"Mend the error on line {errors[0].line} first, as it may hide a use of the name."
        raise SoloError(f"{said} {errors[0].message}")
    if not (use := index.use_at(offset)):
        raise SoloError("There is no name here to rename.")
    if not (defined := index.definitions(use.name)) or _is_stock(index, use.name):
        raise SoloError(f'The name "{use.mention.written}" belongs to the rules or their tables.')
    return use, " ".join(index.source.visible[slice(*defined[0].where)].split())


def rename(index: Index, offset: int, new: str) -> list[Edit]:
    """Raises SoloError if the name is taken, or if any line would be read differently."""
    use, old = renamable(index, offset)
    new, group = single_line(new), use.mention.group
    renamed = group, slug(new)
    if not any(map(str.isalnum, new)):
        raise SoloError("A name needs a letter or a digit.")
    if renamed != use.name and (taken := index.uses_of(renamed)):
        line = index.source.line_at((index.definitions(renamed) or taken)[0].where.start)
        raise SoloError(f'The name "{new}" is already used on line {line}.')
    if _is_stock(index, renamed):
        raise SoloError(f'A table called "{new}" would replace the stock one.')
    uses = index.uses_of(use.name)
    headings = [Edit(each.where, new) for each in uses if each.mention.defines]
    names = Index(edited(index.source.text, headings)).names
    edits = [Edit(each.where, _form(each, old, new, names)) for each in uses]
    edits = [edit for edit in edits if edit.text]
    _compare(index, Index(edited(index.source.text, edits)), use.name, renamed, new)
    return edits


def edited(text: str, edits: list[Edit]) -> str:
    for (start, end), words in sorted(edits, reverse=True):
        text = text[:start] + words + text[end:]
    return text


def _form(use: Use, old: str, new: str, names: Names) -> str:
    """A short name stays short. One that still leads there, such as an `aka`, gives ""."""
    group, written = use.mention.group, slug(bare(use.mention.written))
    if group not in ("person", "scene"):
        return new
    if written.removeprefix("the-") == slug(old).removeprefix("the-"):
        return new
    if (names.place(written) if group == "scene" else names.find(group, written)) == slug(new):
        return ""
    before, after = [*map(slug, old.split())], new.split()
    if written in before:
        from_end = len(before) - before.index(written)
        word = after[0 if written == before[0] else -min(from_end, len(after))].strip(",;")
        # A speaker starts with a capital.
        if names.find(group, word) == slug(new) and not word[:1].islower():
            return word
    return new


def _compare(before: Index, after: Index, old: Name, new: Name, written: str) -> None:
    refusal = f'The name "{written}" would'
    if errors := after.errors:
        raise SoloError(f"{refusal} break line {errors[0].line}: {errors[0].message}")

    def readings(index: Index) -> list[tuple[Name, int]]:
        found = [(use.name, use.mention.lines[0]) for use in index.uses]
        found += sorted(((each.group, each.id), each.lines[0]) for each in index.lost)
        return [*found, (("", ""), index.source.last_line)]

    for (was, line), (now, other) in zip(readings(before), readings(after), strict=False):
        if (new if was == old else was) != now:
            raise SoloError(f"{refusal} change the meaning of line {min(line, other)}.")
    if _prose(before) != _prose(after):
        raise SoloError(f"{refusal} change the prose.")


def _prose(index: Index) -> list[str]:
    """The words of every paragraph, less the braces that may hold a name."""
    cuts = index.script.cuts.values() if index.script else ()
    steps = (step for cut in cuts for part in cut.parts() for step in part.steps())
    return [SLOT.sub("", words_of(step.text)) for step in steps if isinstance(step, Prose)]


def _is_stock(index: Index, name: Name) -> bool:
    return name[0] == "table" and name[1] in load_oracle(index.rules).tables
