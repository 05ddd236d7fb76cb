"""The `solo` command. The title screen comes up without click, which is slow to import."""

import gc
import io
import sys


def on_screen() -> bool:
    return sys.stdout.isatty() and sys.stdin.isatty()


def main() -> None:
    # Start-up makes many objects and little garbage. By default Python looks after every 700.
    gc.set_threshold(100_000)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        elif stream is None:
            setattr(sys, name, io.StringIO())
    try:
        if not sys.argv[1:] and on_screen():
            from solo.tui.app import run_menu

            run_menu()
        else:
            from solo.cli.group import solo

            solo(prog_name="solo")
    except OSError as error:
        # Whatever could not be written would fail again as Python exits.
        sys.stdout = io.StringIO()
        sys.exit(f"{error.filename or 'The output cannot be written'}: {error.strerror}.")
