"""The two looks: a set in a dark room, and a page of the listings."""

from textual.theme import Theme


def _theme(name: str, dark: bool, muted: str, faint: str, **colors: str) -> Theme:
    variables = {
        "muted": muted,
        "faint": faint,
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": colors["primary"],
        "scrollbar-background": colors["surface"],
        "scrollbar-background-hover": colors["surface"],
        "scrollbar-background-active": colors["surface"],
        "border": colors["primary"],
        "block-cursor-background": colors["primary"],
        "block-cursor-foreground": colors["background"],
        "input-cursor-background": colors["primary"],
    }
    return Theme(name, dark=dark, variables=variables, **colors)  # type: ignore[arg-type]


DARK = _theme(
    "late-show",
    dark=True,
    muted="#a8949a",
    faint="#54404f",
    primary="#ff9440",
    secondary="#62c9c0",
    accent="#ffce54",
    warning="#ffce54",
    error="#ff6f66",
    success="#a3d174",
    foreground="#f2e4cf",
    background="#1a111c",
    surface="#241826",
    panel="#3b2538",
)
LIGHT = _theme(
    "matinee",
    dark=False,
    muted="#756052",
    faint="#c9b391",
    primary="#ad4108",
    secondary="#0d6866",
    accent="#825a00",
    warning="#825a00",
    error="#b3202c",
    success="#3b6a16",
    foreground="#33211c",
    background="#fbf2dd",
    surface="#f3e6c9",
    panel="#ead3a6",
)

# The sunset, from the top of the sky down. It is the same in both themes.
STRIPES = ("#7a2456", "#c4384a", "#ec6533", "#f99a33", "#ffcf56")
