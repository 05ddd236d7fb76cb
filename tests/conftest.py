import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's data folder, empty for each test."""
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
