"""`solo lsp`."""

import sys
from importlib.util import find_spec

import click

from solo.problems import SoloError


@click.command()
@click.option("--stdio", is_flag=True, help="Talk on standard input and output, as it always does.")
def lsp(stdio: bool) -> None:
    """Serve an editor: problems as you type, completion, go to definition, rename, outline."""
    if not find_spec("pygls"):
        raise SoloError(
            'The language server needs the "lsp" extra. In the project\'s folder, run:\n'
            f'  {sys.executable} -m pip install ".[lsp]"\n'
            'If you installed with pipx, run: pipx install --force ".[lsp]"'
        )
    from solo.lsp.server import serve

    if sys.stdin.isatty():
        click.echo("Waiting for an editor; see docs/editors.md. Ctrl+D stops it.", err=True)
    serve()
