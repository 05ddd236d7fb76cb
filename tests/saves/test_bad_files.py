import json

import pytest

from solo.problems import SoloError
from solo.saves import store
from solo.saves.export import FORMATS, export
from solo.saves.shelf import all_saves, find_save
from solo.saves.tape import Tape
from solo.session.session import Session
from tests.saves.games import choose, frames_of, saved, tamper

OPENERS = (Tape.open, Session.resume, lambda path: Session.take_over(path, 0))


def test_a_bad_file_is_named_left_alone_and_hides_nothing():
    good = saved("Go in")
    data = good.read_bytes()
    bad = [
        (b"", "is empty"),
        (data[:9], "cut short"),
        (data[: len(data) // 2], "cut short"),
        (data[:-1], "cut short"),
        (b'{"_default": {"1": {"name": "x"}}}', "not a Mean Streets save"),
        (b"[1, 2]", "not a Mean Streets save"),
        (b"\x89PNG\xff\x00", "not a Mean Streets save"),
        (b'{"a":{"b":{"c":' + b"[" * 100_000, "not a Mean Streets save"),
        (data.replace(b'"format":2', b'"format":3'), "newer format"),
        (data.replace(b'"moves":1', b'"moves":"many"'), "damaged"),
    ]
    path = good.with_name("bad.json")
    for contents, said in bad:
        path.write_bytes(contents)
        for opener in OPENERS:
            with pytest.raises(SoloError, match=f"bad.json: .*{said}"):
                opener(path)
        problems = {info.name: info.problem for info in all_saves() if not info.rerun}
        assert said in problems["bad"]
        assert problems[good.stem] == ""
        assert find_save(None) == good
        assert path.read_bytes() == contents


def test_one_wrong_letter_is_found():
    path = saved("Go in")
    tables = json.loads(path.read_text())
    packed = tables["frames"]["0"]["packed"]
    tables["frames"]["0"]["packed"] = packed[:99] + "AB"[packed[99] == "A"] + packed[100:]
    path.write_text(json.dumps(tables))
    for opener in OPENERS:
        with pytest.raises(SoloError, match="damaged"):
            opener(path)


@pytest.mark.parametrize(
    ("change", "openers"),
    [
        (lambda t: t["frames"].pop("0"), OPENERS),
        (lambda t: t["frames"]["0"]["edits"].append([["no", "such"], 1]), OPENERS),
        (lambda t: t["frames"]["0"]["events"].append({"kind": "fireworks"}), OPENERS),
        (lambda t: t["frames"]["0"]["edits"].append([["view", "notes"], 7]), OPENERS[:1]),
        (
            lambda t: t["frames"]["0"]["edits"].append([["state", "people"], {"known": ["x"]}]),
            OPENERS[1:],
        ),
        (lambda t: t["setup"]["1"].update(cut="no such cut"), OPENERS[1:]),
    ],
)
def test_data_of_the_wrong_shape_is_refused(change, openers):
    path = saved("Go in")
    tamper(path, change)
    for opener in openers:
        with pytest.raises(SoloError, match="damaged"):
            opener(path)


def test_unpacking_stops_at_the_limit(monkeypatch):
    path = saved()
    tamper(path, lambda t: t["frames"]["0"]["events"][0].update(text="a" * 2_000_000))
    assert Tape.open(path)
    monkeypatch.setattr(store, "MAX_UNPACKED", 1_000_000)
    with pytest.raises(SoloError, match="damaged"):
        Tape.open(path)


def test_control_characters_are_dropped_on_the_way_in():
    def plant(tables):
        tables["card"]["1"]["title"] = "Red\x1b[31m"
        tables["frames"]["0"]["events"].append({"kind": "narration", "text": "Ding\x07\x9b!"})
        tables["frames"]["0"]["edits"] += [
            [["view", "notes"], ["a\x1bb"]],
            [["state", "margin"], {"notes": ["a\x1bb"]}],
        ]

    path = saved()
    tamper(path, plant)
    tape = Tape.open(path)
    assert (tape.info.title, tape.view(0).notes) == ("Red", ["ab"])
    assert all("Ding!" in export([tape], kind) for kind in FORMATS)
    with Session.resume(path) as session:
        assert (session.view.notes, session.transcript[-1].text) == (["ab"], "Ding!")


def test_a_save_that_an_editor_has_tidied_is_the_same_save():
    path = saved("Go in")
    before = frames_of(path)
    tidied = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_text(tidied, encoding="utf-8-sig", newline="\r\n")
    assert frames_of(path) == before
    with Session.resume(path) as session:
        choose(session, "Make the arrest")
    assert Tape.open(path).finished
