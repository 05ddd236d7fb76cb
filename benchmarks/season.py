"""Plays each case with three bots, against its targets: python benchmarks/season.py [ID ...]"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SCENARIOS = Path(__file__).parent.parent / "scenarios"
RUNS = 140
LEAST_PROVED, MOST_BY_CHANCE, LEAST_LEAD = 85, 3, 30


def played(name, bot):
    """The percentages of games that are proved and clean, and how many got stuck."""
    command = [sys.executable, "-m", "solo", "playtest", name, "--bot", bot, "--runs", str(RUNS)]
    done = subprocess.run([*command, "--json"], capture_output=True, encoding="utf-8", check=False)
    figures = json.loads(done.stdout)
    return 100 * figures["proved"] / RUNS, 100 * figures["clean"] / RUNS, figures["stuck"]


def measure(name):
    detective, quitter, chance = (played(name, bot) for bot in ("detective", "quitter", "random"))
    stuck = detective[2] + quitter[2] + chance[2]
    met = detective[0] >= LEAST_PROVED and chance[0] <= MOST_BY_CHANCE and not stuck
    met = met and detective[1] - quitter[1] >= LEAST_LEAD
    shares = "".join(f"{share:>9.0f}%" for share in (*detective[:2], *quitter[:2], chance[0]))
    print(f"{name:<22}{shares}{stuck:>7}  {'met' if met else 'MISSED'}", flush=True)
    return met


if __name__ == "__main__":
    files = sorted(SCENARIOS.glob("*.md"))
    cases = [file.stem for file in files if "## Stake:" in file.read_text("utf-8")]
    print(f"{'':<22}{'detective':>20}{'quitter':>20}{'random':>10}")
    print(f"{'':<22}{'proved':>10}{'clean':>10}{'proved':>10}{'clean':>10}{'proved':>10}  stuck")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        results = [measure(name) for name in sys.argv[1:] or cases]
    sys.exit(not all(results))
