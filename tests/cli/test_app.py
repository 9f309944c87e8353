import sys

import pytest

from companion.cli.main import main


@pytest.mark.skipif(sys.platform != "linux", reason="Windows and macOS always have a display")
def test_with_no_display_the_app_says_so(monkeypatch, capsys):
    for sign in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(sign, raising=False)
    assert main([]) == 2
    assert "no display" in capsys.readouterr().err
