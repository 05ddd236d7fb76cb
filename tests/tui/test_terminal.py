"""The real program, in a real terminal."""

import os
import select
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")

PATIENCE = 60


def test_the_screen_is_drawn_when_errors_go_to_a_file(tmp_path):
    ours, theirs = pty.openpty()
    command, errors = [sys.executable, "-m", "solo"], tmp_path / "errors.txt"
    with (
        errors.open("wb") as file,
        subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=file) as process,
    ):
        try:
            drawn = b""
            while b"Heroes" not in drawn and select.select([ours], [], [], PATIENCE)[0]:
                drawn += os.read(ours, 65536)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert (b"Heroes" in drawn, errors.read_bytes()) == (True, b"")
