"""The `solo` command."""

import io
import sys
from importlib import import_module

import click

from solo import __version__
from solo.problems import SoloError
from solo.text import clean

# Each module is imported only when one of its commands runs, to keep start-up short.
_MODULES = {
    "play": ("play", "resume", "replay"),
    "listings": ("episodes", "heroes"),
    "saves": ("saves", "export"),
    "oracle": ("ask", "roll", "tables"),
    "workbench": ("new", "check", "playtest", "map"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _MODULES.items():
            if cmd_name in names:
                found = vars(import_module(f"{__name__}.{module}")).values()
                return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SoloError as error:
            click.echo(clean(str(error)), err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="solo", message="%(prog)s %(version)s")
@click.pass_context
def solo(ctx: click.Context) -> None:
    """Mean Streets: a cop show you play alone. With no command, opens the menu."""
    if ctx.invoked_subcommand:
        return
    if not on_screen():
        click.echo(ctx.get_help())
        return
    from solo.tui.app import run_menu

    run_menu()


def on_screen() -> bool:
    return sys.stdout.isatty() and sys.stdin.isatty()


def main() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        elif stream is None:
            setattr(sys, name, io.StringIO())
    try:
        solo(prog_name="solo")
    except OSError as error:
        # Whatever could not be written would fail again as Python exits.
        sys.stdout = io.StringIO()
        sys.exit(f"{error.filename or 'The output cannot be written'}: {error.strerror}.")
