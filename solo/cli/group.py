"""The commands of `solo`, and its help."""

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
    "series": ("series",),
    "oracle": ("ask", "roll", "tables"),
    "generate": ("generate",),
    "check": ("check",),
    "workbench": ("new", "playtest", "map"),
    "lsp": ("lsp",),
    "pack": ("pack",),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _MODULES.items():
            if cmd_name in names:
                found = vars(import_module(f"solo.cli.{module}")).values()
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
    if not ctx.invoked_subcommand:
        click.echo(ctx.get_help())
