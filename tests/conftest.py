import pytest
from hypothesis import settings

from companion.cli.main import keep_math_on_one_thread

keep_math_on_one_thread()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nessie_home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    home = tmp_path / "nessie-home"
    monkeypatch.setenv("NESSIE_HOME", str(home))
    monkeypatch.setenv("LANGUAGE", "en")
    return home
