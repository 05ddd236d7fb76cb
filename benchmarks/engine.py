"""Random play of one story, here and in inkjs, on one core: python benchmarks/engine.py

The story is a hub with six scenes. Each has four once-only rolls and a way back, and the story
ends after 40 entries to the hub.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SCENES, ROLLS, ENTRIES = range(1, 7), range(1, 5), 40
GAMES, RUNS, TARGET = 300, 7, 1.0
INKJS = "inkjs@2.4.0"


def episode():
    lines = ["# The Hub\noracle: off\n\n## Scene: Hub\ncount: entries +1\nYou are at the hub."]
    lines.append(f"if: entries >= {ENTRIES}\n  go: Done")
    lines += [f"- Go to room {scene}\n  go: Room {scene}" for scene in SCENES]
    for scene in SCENES:
        lines.append(f"## Scene: Room {scene}\nYou are in room {scene}.")
        lines += [
            f"- Try thing {roll}\n  roll: running\n  success: It works.\n  failure: It fails."
            for roll in ROLLS
        ]
        lines.append("- Go back\n  go: Hub")
    return "\n\n".join([*lines, "## Ending: Done\nresult: solved\nThat is all.\n"])


def ink():
    lines = ["VAR entries = 0\n-> hub\n=== hub\n~ entries++\nYou are at the hub."]
    lines.append(f"{{entries >= {ENTRIES}: -> done}}")
    lines += [f"+ [Go to room {scene}] -> room{scene}" for scene in SCENES]
    for scene in SCENES:
        lines.append(f"=== room{scene}\nYou are in room {scene}.\n- (here)")
        lines += [
            f"* [Try thing {roll}]\n  {{RANDOM(1, 6) <= 3: It works.|It fails.}}\n  -> here"
            for roll in ROLLS
        ]
        lines.append("+ [Go back] -> hub")
    return "\n".join([*lines, "=== done\nThat is all.\n-> END\n"])


def rate(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    report = json.loads(done.stdout)
    return report["moves"] / report["seconds"]


def has_inkjs(folder):
    if not (shutil.which("node") and (npm := shutil.which("npm"))):
        return False
    install = [npm, "install", "--silent", "--prefix", folder, INKJS]
    return subprocess.run(install, capture_output=True, check=False).returncode == 0


def main(folder):
    os.environ["SOLO_HOME"] = str(folder)
    (folder / "hub.md").write_text(episode(), "utf-8")
    (folder / "hub.ink").write_text(ink(), "utf-8")
    ours = [sys.executable, "-m", "solo", "playtest", folder / "hub.md", "--bot", "random"]
    ours += ["--runs", GAMES, "--jobs", 1, "--json"]
    theirs = ["node", Path(__file__).with_name("inkjs.cjs"), folder, folder / "hub.ink", GAMES]
    if not has_inkjs(folder):
        print(f"Random play: {rate(*ours):,.0f} moves a second. Without node and npm, no inkjs.")
        return True
    pairs = [(rate(*ours), rate(*theirs)) for _ in range(RUNS)]
    here, there = map(max, zip(*pairs, strict=True))
    met = here >= there * TARGET
    print(
        f"Random play: {here:,.0f} moves a second, against {there:,.0f} in {INKJS}: "
        f"{here / there:.2f} times   target {TARGET}   {'ok' if met else 'MISSED'}"
    )
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
