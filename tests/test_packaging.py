import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_finds_its_own_episodes_tables_heroes_and_reruns(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with ZipFile(wheel) as packed:
        packed.extractall(site)

    def solo(*args):
        command, env = (
            [sys.executable, "-m", "solo", *args],
            {**os.environ, "PYTHONPATH": str(site)},
        )
        done = subprocess.run(command, input=b"1\n", capture_output=True, cwd=tmp_path, env=env)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    assert json.loads(solo("episodes", "--json"))[0]["path"].startswith(str(site))
    assert "The Newsstand" in solo("play", "pilot")
    assert "rerun-pilot" in solo("saves")
    assert list(site.glob("solo/tui/*.tcss")) and list(site.glob("solo/workbench/starters/*.md"))
