"""What the player has set, kept between runs."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields

from solo.library.files import own, read_text
from solo.problems import SoloError

FILE = "settings.json"


@dataclass
class Settings:
    dark: bool = True
    title_cards: bool = True
    own_dice: bool = False

    @classmethod
    def load(cls) -> "Settings":
        path = own(FILE)
        if not path.exists():
            return cls()
        names = [field.name for field in fields(cls)]
        try:
            stored = json.loads(read_text(path))
        except (ValueError, RecursionError):
            stored = None
        known = {n: stored[n] for n in names if n in stored} if isinstance(stored, dict) else None
        if known is None or not all(isinstance(value, bool) for value in known.values()):
            raise SoloError(f"{path} is not a settings file, so the defaults apply.")
        return cls(**known)

    def save(self) -> None:
        # The first frame need not wait for this import.
        from solo.library.writing import write_text

        write_text(own(FILE), json.dumps(asdict(self), indent=2) + "\n", replace=True)


def own_dice_by_default() -> bool:
    """A file that cannot be read is for a front end to complain of."""
    with suppress(SoloError):
        return Settings.load().own_dice
    return False
