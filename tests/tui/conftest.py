import pytest


@pytest.fixture(autouse=True)
def no_habit(monkeypatch):
    """What a key does must not depend on how fast the tests run."""
    monkeypatch.setattr("solo.tui.widgets.command.HABIT_SECONDS", 0)
