import threading

import numpy as np
import pytest
from kivy.uix.widget import Widget

from companion.app import sounds
from companion.app.widgets import Column, Row, Scroll, Text, TextButton
from companion.art import fonts
from companion.art.tunes import RATE_HZ, TUNES, synthesize
from companion.flows.core import blocks, prompts
from companion.flows.core.flow import Flow
from companion.flows.core.looks import LOOKS
from companion.household.settings import load_settings
from tests.system import require
from tools.driver import PHONE, PHONE_SIDEWAYS, TABLET, TABLET_UPRIGHT


class Showing(Flow):
    """A page of the given blocks."""

    def __init__(self, ui, *children):
        super().__init__(ui.app.session)
        self.children = children
        ui.open(self)

    def view(self):
        return blocks.Page("Test", blocks.Scroll(self.children))


@pytest.mark.parametrize("route", ["how-to", "settings", "finding-nessie"])
def test_pages_fit_every_screen(ui, route):
    ui.open(route)
    ui.check_layout([PHONE_SIDEWAYS, TABLET, TABLET_UPRIGHT, PHONE])


def test_the_back_key_closes_the_dialog_then_the_page_and_stops_at_home(ui):
    page = Showing(ui)
    ui.act(lambda: prompts.tell(ui.app.session, "Hello", "Some words"))
    ui.press_back()
    assert ui.front.flow is page
    ui.press_back()
    ui.press_back()
    assert not page.is_open
    assert ui.sees("New game")
    ui.check_layout([PHONE_SIDEWAYS, TABLET, TABLET_UPRIGHT, PHONE])


def test_work_runs_off_the_ui_thread_and_reports_on_it(ui):
    threads = []
    ui.app.session.run(
        threading.current_thread, lambda worker: threads.extend([worker, threading.current_thread()])
    )
    ui.settle()
    assert threads[0] is not threads[1] is threading.main_thread()


def test_a_dialog_shields_the_page(ui):
    button = ui.find("Settings")
    ui.act(lambda: prompts.tell(ui.app.session, "Hello", "Some words"))
    ui.tap(button)
    assert len(ui.app.session.flows) == 1


def test_a_second_tap_never_lands_on_what_the_first_one_opened(ui):
    def double_tap(name):
        place = ui.find(name).to_window(*ui.find(name).center)
        for double in (False, True):
            ui.drag(ui.app.root, [place], double=double)

    ui.open("yakatabune")
    double_tap("How to play")
    assert ui.app.dialogs, "the second tap fell beside the dialog"
    double_tap("OK")
    assert not ui.app.dialogs and ui.sees("Play with your real cards")
    ui.tap("House rules")
    double_tap("Done")
    assert ui.sees("Play with your real cards"), "Start lies where Done was"
    ui.wait(0.5)
    ui.drag(ui.find("Start"), (), double=True)
    assert ui.sees("play a firework")


def test_a_button_that_stays_can_be_tapped_twice_in_a_row(ui):
    ui.open("true-identity")
    ui.tap("Add a player")
    ui.drag(ui.find("Add a player"), (), double=True)
    assert ui.find("Name of player 5")


def test_the_layout_check_finds_each_kind_of_fault(ui):
    wide = Row(Widget(size_hint=(None, None), size=(900, 20)))
    squeezed = Column(Text("Many words " * 30), height=20)
    narrow = Text("Yakatabune", size_hint_x=None, width=40)
    Showing(ui)
    ui.all(Scroll)[0].show(TextButton("Tiny", print, size_hint_x=None, width=30), wide, squeezed, narrow)
    ui.settle()
    faults = "\n".join(ui.faults())
    for fault in ("'Tiny' is only 30", "Widget '' sticks out", "' sticks out of Column", "word 'Yakatabune'"):
        assert fault in faults


def test_markup_in_a_name_stays_text():
    assert Text("[size=1]Red[/size]").natural_width > 3 * Text("Red").natural_width


def test_other_scripts_get_a_font_that_has_them():
    require(fonts.font_for("赤") != fonts.REGULAR, "A font for Japanese", "apt install fonts-noto-cjk")
    stretches = fonts.runs("赤's turn اللاعب الرابع", fonts.REGULAR)
    assert [text for _, text in stretches] == ["赤", "'s turn ", "اللاعب الرابع"]
    assert [face.font_name_r == fonts.REGULAR for face, _ in stretches] == [False, True, False]
    assert stretches[2][0].font_direction == "rtl"


def test_joined_letters_are_measured_as_they_are_drawn(ui):
    Showing(ui, blocks.Text("اللاعب الرابع", "title", compact=True))
    label = ui.all(Text)[-1]
    inked = (
        np.frombuffer(label.texture.pixels, np.uint8).reshape(label.texture.height, -1, 4)[..., 3].any(axis=0)
    )
    assert np.ptp(np.flatnonzero(inked)) > 0.9 * label.width


def test_every_color_has_its_own_shape():
    assert len({shape for _, shape in LOOKS.values()}) == len(LOOKS)


def test_every_sound_is_loud_enough_and_its_own():
    tunes = [synthesize(name) for name in TUNES]
    assert all(20_000 < np.abs(tune).max() < 32_767 for tune in tunes)
    assert len({tune.tobytes() for tune in tunes}) == len(tunes)


def test_a_sound_reaches_the_mixer(ui):
    ui.app.session.sound("win")
    playing = sounds._load("win")
    assert playing.state == "play"
    assert playing.length == pytest.approx(len(synthesize("win")) / RATE_HZ, rel=0.05)


def test_saving_asks_before_replacing(ui, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("old")
    ui.act(lambda: ui.app.host.save_file("Save", "new.txt", lambda chosen: chosen.write_text("new")))
    ui.choose_file(tmp_path / "notes")
    ui.tap("Cancel")
    assert path.read_text() == "old"
    ui.tap("Save")
    ui.tap("Replace")
    assert path.read_text() == "new"


def test_opening_lists_only_folders_and_files_of_the_kind(ui, tmp_path):
    (tmp_path / "boxes").mkdir()
    for name in ("MINE.BOX", "notes.txt", ".hidden.box"):
        (tmp_path / "boxes" / name).touch()
    chosen = []
    ui.act(lambda: ui.app.session.pick_file("Open", [".box"], chosen.append))
    ui.choose_file(tmp_path)
    ui.tap("boxes")
    assert not ui.sees("notes.txt")
    assert not ui.sees("hidden")
    ui.tap("MINE.BOX")
    assert chosen == [tmp_path / "boxes" / "MINE.BOX"]


def test_settings_are_kept(ui):
    ui.tap("Settings")
    ui.tap("Sounds")
    ui.tap("Every foul stops play")
    assert (load_settings().muted, load_settings().every_foul_halts) == (True, True)


def test_unreadable_settings_do_not_stop_the_app(ui, nessie_home):
    (nessie_home / "settings.json").write_text("{")
    ui.restart()
    assert ui.sees("settings.json: is not valid JSON")
    ui.tap("OK")
    assert ui.sees("New game")


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [("غواص 2", ["2 ", "غواص"]), ("غواص...", ["...", "غواص"]), ("غواص wins", ["غواص", " wins"])],
)
def test_a_right_to_left_name_starts_at_the_right(text, from_the_left):
    assert [run for _, run in fonts.runs(text, fonts.REGULAR)] == from_the_left
