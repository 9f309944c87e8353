from kivy.clock import Clock

from tools.driver.nessie import dive, place_divers


def test_a_dialog_comes_to_rest_though_its_scroll_bar_would_shrink_a_word(ui, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    ui.restart()
    ui.tap("New game")
    ui.tap("By taps")
    place_divers(ui)
    dive(ui)
    for name in ("Fix", "Turn 1", "Add a find"):
        ui.tap(name)
    ui.wait(0.1)
    assert ui.sees("Glücksfisch") and ui.faults() == []
    layouts_to_come = [event for event in Clock.get_events() if event.timeout == -1]
    assert layouts_to_come == []
