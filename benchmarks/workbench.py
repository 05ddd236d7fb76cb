"""Measures the bots and the checker against their targets: python benchmarks/workbench.py"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from figures import peak_megabytes, show

PILOT = Path(__file__).parent.parent / "scenarios" / "pilot.md"
FILLER = "The rain has been at it all night, and has nothing to show for it either. " * 4


def solo(*arguments):
    """Runs a command, and returns what it printed and the CPU seconds that it took."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "solo", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return done.stdout, sum(os.times()[2:4]) - before


def chain(places):
    """A case in three cuts that is as deep as it is long: each place opens only on the deduction
    from the one before. Each has a roll, every fourth a liar and a sentence, and every tenth a
    chase. With 300 places it has ten times the pilot's text, places, options and entries."""
    lines = [f"# The Long Way\nhours: {4 * places}\n\n## Place: Stop 0\nwith: Ann, Bob, Cy"]
    lines.append("clue: Idea 0\n\n## Clue: Idea 0\nthings: rope, lamp, oar\nIt starts here.")
    for n in range(1, places + 1):
        talk = "".join(f"- Ask about topic {topic}\n  {FILLER}\n\n" for topic in range(4))
        more, says = "", ""
        if n % 4 == 0:
            more += f"- Listen\n  clue: Tale {n}\n\n"
            says = f"ask: What of stop {n}?\nsays: [Teller{n}] had the [rope].\n"
            lines.append(f"## Claim: Tale {n}\nby: Teller{n}\nbroken by: Trace {n}\nA tall one.")
        if n % 10 == 0:
            more += f"- Run after them\n  go: Run {n}\n\n"
            lines.append(f"## Chase: Run {n}\nquarry: Teller{n}\ncaught:\n  clue: Hat {n}")
        lines.append(
            f"## Place: Stop {n}\nopens: has Idea {n - 1}\nwith: Teller{n}\n{FILLER}\n\n{more}"
            f"- Look around\n  {FILLER}\n  clue: Trace {n}\n\n"
            f"- Try the door\n  roll: coolness\n  success: It gives.\n    clue: Key {n}\n"
            f"  failure: It holds.\n    time: 10\n\n"
            f"- Have a coffee\n  takes: 10\n  clue: Gossip {n}\n\n"
            f"## Witness: Teller{n}\n{FILLER}\n\n{talk}"
            f"## Clue: Trace {n}\n{FILLER}\n\n## Clue: Key {n}\nlate: 1 hour\n{FILLER}\n\n"
            f"## Deduction: Idea {n}\nfrom: Idea {n - 1}, Trace {n}, Key {n}"
            f"{f', Hat {n}' if n % 10 == 0 else ''}\n{says}{FILLER}"
        )
    lines.append(f"## Challenge: Why?\nanswered by: Idea {places}")
    lines += [f"## Suspect: {name}" for name in ("Ann", "Bob", "Cy")]
    lines += [
        f"## Cut: {name} did it\nguilty: {name}\n\n### Deduction: Idea {places}\nabout: {name}"
        for name in ("Ann", "Bob", "Cy")
    ]
    return "\n\n".join(lines)


def main(folder):
    os.environ["SOLO_HOME"] = str(folder)
    (large := folder / "large.md").write_text(chain(300), "utf-8")
    pilot = min(solo("check", PILOT)[1] for _ in range(3))
    printed, seconds = solo("check", large)
    assert "clean." in printed, printed
    megabytes = peak_megabytes()
    size = large.stat().st_size / PILOT.stat().st_size
    met = [
        show("check, the pilot, CPU", f"{pilot:.2f} s", "3 s", pilot < 3),
        show(f"check, {size:.0f} times its size, CPU", f"{seconds:.1f} s", "30 s", seconds < 30),
        show("check, peak memory", f"{megabytes:.0f} MB", "300 MB", megabytes < 300),
    ]

    bots = ("playtest", PILOT, "--bot", "random", "--json", "--runs")
    printed, cpu = solo(*bots, 2000, "--jobs", 1)
    rate = json.loads(printed)["moves"] / cpu
    met.append(show("random bot, moves a CPU second", f"{rate:,.0f}", "2,500", rate >= 2500))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
