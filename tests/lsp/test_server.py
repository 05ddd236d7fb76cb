"""The real server, over standard input and output."""

import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from solo.cli.group import solo
from solo.lsp.problems import problems_in

ROOT = Path(__file__).parent.parent.parent
EPISODE = (
    "\ufeff# The Door\r\n\r\n## Scene: The Alley\r\n"
    "😀\u2028😀 {if seen The Hall: Again.}\r\n\r\n- Go in\r\n\tgo: The Hall\r\n\r\n"
    "## Ending: The Hall\r\nresult: solved\r\n"
)


class Editor:
    def __init__(self, process, uri):
        self.process, self.uri, self.inbox, self.asked = process, uri, queue.Queue(), 0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self.inbox.put(json.loads(self.process.stdout.read(int(header.split()[1]))))

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def until(self, wanted):
        while not wanted(message := self.inbox.get(timeout=60)):
            pass
        return message

    def ask(self, method, params):
        self.asked += 1
        self.send(method, params, id=self.asked)
        reply = self.until(lambda message: message.get("id") == self.asked)
        return reply.get("error") or reply["result"]

    def at(self, method, row, column, **more):
        where = {"textDocument": {"uri": self.uri}, "position": {"line": row, "character": column}}
        return self.ask(f"textDocument/{method}", where | more)

    def type(self, version, text):
        document = {"uri": self.uri, "version": version}
        self.send(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
        )

    def problems(self):
        return self.until(lambda message: "diagnostics" in message.get("params", {}))["params"]


@pytest.fixture
def editor(tmp_path):
    command = [sys.executable, "-m", "solo", "lsp", "--stdio"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdin=-1, stdout=-1, env=env, cwd=tmp_path) as process:
        try:
            yield Editor(process, (tmp_path / "never saved.md").as_uri())
        finally:
            process.kill()


def corners(found):
    return tuple(found["range"][end][n] for end in ("start", "end") for n in ("line", "character"))


def test_an_editor_is_served_from_unsaved_text(editor):
    editor.ask("initialize", {"capabilities": {}, "processId": None, "rootUri": None})
    editor.send("initialized", {})
    document = {"uri": editor.uri, "languageId": "markdown", "version": 1, "text": EPISODE}
    editor.send("textDocument/didOpen", {"textDocument": document})
    quick, full = editor.problems(), editor.problems()
    assert quick["diagnostics"] == full["diagnostics"] == []

    assert [*map(corners, editor.at("definition", 3, 15))] == [(8, 11, 8, 19)]
    uses = editor.at("references", 8, 12, context={"includeDeclaration": False})
    assert [*map(corners, uses)] == [(3, 15, 3, 23), (6, 5, 6, 13)]
    assert editor.at("prepareRename", 6, 6)["placeholder"] == "The Hall"
    edits = editor.at("rename", 6, 6, newName="Inside")["changes"][editor.uri]
    assert [*map(corners, edits)] == [(3, 15, 3, 23), (6, 5, 6, 13), (8, 11, 8, 19)]
    assert "already used on line 3" in editor.at("rename", 6, 6, newName="the alley")["message"]
    outline = editor.ask("textDocument/documentSymbol", {"textDocument": {"uri": editor.uri}})
    assert [symbol["name"] for symbol in outline] == ["The Door", "The Alley", "The Hall"]

    for version, typed in enumerate(["go: The", "go: The H", "go: The Ha"], 2):
        editor.type(version, EPISODE.replace("go: The Hall", typed))
    (item,) = editor.at("completion", 6, 11)["items"]
    assert (item["textEdit"]["newText"], corners(item["textEdit"])) == ("The Hall", (6, 5, 6, 11))
    told = editor.problems()
    (problem,) = told["diagnostics"]
    assert (told["version"], corners(problem), problem["severity"]) == (4, (6, 1, 6, 11), 1)
    assert 'Did you mean "The Hall"?' in problem["message"]

    editor.send("textDocument/didClose", {"textDocument": {"uri": editor.uri}})
    editor.until(lambda message: message.get("params", {}).get("diagnostics") == [])
    editor.ask("shutdown", None)
    editor.send("exit", None)
    assert editor.process.wait(timeout=60) == 0


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = CliRunner().invoke(solo, ["lsp"])
    assert result.exit_code == 1 and 'pip install ".[lsp]"' in result.stderr


def test_other_markdown_gets_no_problems(tmp_path):
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        assert problems_in(path, path.read_text("utf-8"), full=False) == [], path
    notes = "# Ideas\nclue: a glove?\n\n## Question: who?\n- Ana\n- Boris\n"
    assert problems_in(tmp_path / "notes.md", notes, full=False) == []


def test_heroes_are_checked_as_typed_and_tables_once_saved(home):
    found = problems_in(home / "heroes" / "dana.md", "# Dana\nDrivng: 4\n", full=False)
    assert any(problem.line == 2 and "driving" in problem.fix for problem in found)
    path, text = home / "oracle" / "cars.md", "# Cars\n- A {table: nothing at all}\n- A van\n"
    assert problems_in(path, text, full=False) is None
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")
    assert [problem.line for problem in problems_in(path, text, full=False)] == [2]
