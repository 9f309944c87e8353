from kivy.clock import Clock

from basics.messages import msg
from companion.app.widgets import Text


def test_a_word_that_is_shrunk_to_fit_is_no_lower(ui, monkeypatch):
    """Or a dialog's scroll bar, which narrows it, would come and go for ever."""
    monkeypatch.setenv("LANGUAGE", "de")
    ui.restart()
    word = Text(msg("Lucky fish"), size_hint_x=None, width=300)
    Clock.tick()
    font_size, height = word.font_size, word.height
    word.width = word.natural_width - 8
    Clock.tick()
    assert word.text == "Glücksfisch" and word.font_size < font_size and word.height == height
