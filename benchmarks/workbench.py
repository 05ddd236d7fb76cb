"""Measures the bots and the checker against their targets: python benchmarks/workbench.py"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PILOT = Path(__file__).parent.parent / "scenarios" / "pilot.md"
FILLER = "The rain has been at it all night, and has nothing to show for it either. " * 8


def solo(*arguments):
    """Runs a command, and returns what it printed and the CPU seconds that it took."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "solo", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return done.stdout, sum(os.times()[2:4]) - before


def chain(places):
    """A case in three cuts that is as deep as it is long: each place opens only on the deduction
    from the one before, and every fourth has a liar."""
    lines = [f"# The Long Way\nhours: {places}\n\n## Place: Stop 0\nwith: Ann, Bob, Cy"]
    lines.append("clue: Idea 0\n\n## Clue: Idea 0\nIt starts here.")
    for n in range(1, places + 1):
        lines.append(
            f"## Place: Stop {n}\nopens: has Idea {n - 1}\nwith: Teller{n}\n{FILLER}\n\n"
            f"- Look around\n  {FILLER}\n  clue: Trace {n}\n\n"
            f"## Witness: Teller{n}\n{FILLER}\n\n"
            f"## Clue: Trace {n}\n{FILLER}\n\n"
            f"## Deduction: Idea {n}\nfrom: Idea {n - 1}, Trace {n}\n{FILLER}"
        )
        if n % 4 == 0:
            lines[-1] = lines[-1].replace("- Look", f"- Listen\n  clue: Tale {n}\n\n- Look")
            lines.append(f"## Claim: Tale {n}\nby: Teller{n}\nbroken by: Trace {n}\nA tall one.")
    lines.append(f"## Challenge: Why?\nanswered by: Idea {places}")
    lines += [f"## Suspect: {name}" for name in ("Ann", "Bob", "Cy")]
    lines += [f"## Cut: {name} did it\nguilty: {name}" for name in ("Ann", "Bob", "Cy")]
    return "\n\n".join(lines)


def show(what, figure, target, met):
    print(f"{what:<52}{figure:>12}   target {target:<14} {'met' if met else 'MISSED'}")
    return met


def main(folder):
    os.environ["SOLO_HOME"] = str(folder)
    sizes = {"small": 16, "large": 160}
    for name, places in sizes.items():
        (folder / f"{name}.md").write_text(chain(places), "utf-8")
    seconds = {
        path.stem: min(solo("check", path)[1] for _ in range(3))
        for path in (PILOT, folder / "small.md", folder / "large.md")
    }
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    size = (folder / "large.md").stat().st_size / PILOT.stat().st_size
    pilot, ratio = seconds["pilot"], seconds["large"] / min(seconds["small"], seconds["pilot"])
    met = [
        show("check, the pilot, CPU", f"{pilot:.2f} s", "2 s", pilot < 2),
        show(f"check, a chain {size:.0f} times its size", f"{ratio:.1f} times", "12", ratio <= 12),
        show("check, peak memory", f"{megabytes:.0f} MB", "200 MB", megabytes < 200),
    ]

    bots = ("playtest", PILOT, "--bot", "random", "--json", "--runs")
    printed, cpu = solo(*bots, 2000, "--jobs", 1)
    rate = json.loads(printed)["moves"] / cpu
    met.append(show("random bot, moves a CPU second", f"{rate:,.0f}", "2,500", rate >= 2500))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
