import sys
from types import SimpleNamespace

from companion.hosts.desktop_speech import _voice_for


def test_an_odd_voice_on_windows_silences_no_other(monkeypatch):
    voices = {"bare": {}, "natural": {"Language": "409;9"}, "irina": {"Language": "419"}}
    tokens = [SimpleNamespace(Id=name, GetAttribute=facts.__getitem__) for name, facts in voices.items()]
    client = SimpleNamespace(CreateObject=lambda _: SimpleNamespace(GetVoices=lambda: tokens))
    monkeypatch.setitem(sys.modules, "comtypes.client", client)
    monkeypatch.setattr(sys, "platform", "win32")
    engine = SimpleNamespace(getProperty={"voice": "bare"}.__getitem__)
    assert [_voice_for(engine, language) for language in ("en", "ru", "fr")] == ["natural", "irina", None]
