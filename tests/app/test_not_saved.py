from dataclasses import replace

import pytest
from kivy.core.window import Window

from companion.library.library import Library
from tests.flows.play.test_saving import full


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_full_disk_is_marked_on_the_table_and_at_home(ui, monkeypatch, language):
    session = ui.app.session
    session.act(lambda: session.keep(replace(session.settings, language=language)))
    ui.settle()
    monkeypatch.setattr(Library, "extend", full)
    for name in ("New game", "By taps"):
        ui.tap(name)
    for leave in (lambda: ui.tap("OK"), ui.press_back, lambda: ui.tap("Leave"), ui.settle):
        assert ui.find("Save a copy")
        ui.check_layout()
        leave()


def test_the_window_warns_once_before_it_closes_on_an_unsaved_game(ui, monkeypatch):
    def stays_open():
        stays = Window.dispatch("on_request_close")
        ui.settle()
        return stays

    assert not stays_open()
    monkeypatch.setattr(Library, "extend", full)
    for name in ("Yakatabune", "Start", "OK"):
        ui.tap(name)
    assert stays_open() and ui.sees("Before you close the app")
    assert not stays_open()
