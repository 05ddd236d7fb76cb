"""Commands for the player to copy."""

import re
import shlex
import sys


def shell_words(*words: object) -> str:
    """The words, quoted where the system's shell needs it."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    # Both cmd and PowerShell take double quotes, and no Windows file name holds one.
    return " ".join(w if re.fullmatch(r"[\w.:/\\-]+", w) else f'"{w}"' for w in map(str, words))
