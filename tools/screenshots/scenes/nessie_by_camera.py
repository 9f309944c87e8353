"""Finding Nessie by camera, with the demo's rendered footage going through the real pipeline."""

from collections.abc import Iterator

from calibration.photos import encode_jpeg
from companion.games.finding_nessie.moves import Ask, Doubt, Find
from companion.games.finding_nessie.state import Phase
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.driver.nessie import (
    Film,
    drag_to_the_end,
    match,
    only_camera,
    play_move,
    play_page,
    skip_moments,
    start_by_camera,
    state,
    tap_picture,
)
from tools.screenshots import Figure
from tools.screenshots.scenes.nessie_by_taps import LONG_NAMES

HAND_LEAVES_S = 1.3


def scenes(ui: Driver) -> Iterator[Figure | str]:
    ui.tap("New game")
    with only_camera(Film()):
        ui.tap("Show a card")
    ui.wait(0.5)
    yield "camera-picker"
    ui.tap("Use this camera")
    yield "scan-cards"
    ui.tap("Everyone is in")
    ui.tap("By camera")
    yield "own-box-first"
    ui.press_back()
    ui.press_back()
    start_by_camera(ui, film := Film())
    ui.wait_until(lambda: ui.sees("Tilt"))
    yield Figure("aiming")
    ui.tap("Ready")
    film.run_until(ui, lambda: "part-4" in state(ui).tile("red"))
    yield "camera-photo"
    film.run_until(ui, lambda: state(ui).phase is Phase.CHOOSING)
    yield "camera-turn"
    film.run_until(ui, lambda: (status := match(ui).status) and status.alert and len(state(ui).turns) >= 4)
    yield Figure("foul")
    film.run_until(ui, lambda: len(state(ui).turns) == 7 and state(ui).phase is Phase.CHOOSING)
    film.run_to(ui, film.until_s + HAND_LEAVES_S)
    skip_moments(ui)
    yield Figure("play", TABLET)
    ui.tap("Look again")
    yield Figure("look-again")
    ui.tap("The waters")
    yield "look-again-waters"
    ui.press_back()
    play_move(ui, Ask(state(ui).next_question, Doubt.WATERS))
    yield "question-waters"
    ui.tap("No")
    yield from _question(ui)
    yield from _story(ui, film)
    ui.restart()
    yield from _four_long_names(ui)


def _four_long_names(ui: Driver) -> Iterator[str]:
    """Two of the divers are not in the footage, so their areas are tapped."""
    start_by_camera(ui, film := Film(), LONG_NAMES)
    ui.tap("Ready")
    film.run_until(ui, lambda: len(state(ui).unplaced) == 2)
    yield "long-camera-placing"
    for color in state(ui).unplaced:
        tap_picture(ui, state(ui).start_areas(color)[0])
    yield "long-camera-turn"
    film.run_until(ui, lambda: state(ui).tile("red"))
    yield "long-camera-photo"
    film.run_until(ui, lambda: (status := match(ui).status) and status.alert)
    yield "long-camera-foul"


def _story(ui: Driver, film: Film) -> Iterator[Figure | str]:
    while ui.app.session.flows[-1] is not play_page(ui):
        ui.press_back()
    ui.act(lambda: [match(ui).game.undo() for _ in ("answer", "question") * 2])
    film.run_until(ui, lambda: state(ui).winner)
    yield "camera-winner"
    ui.tap("Picture")
    ui.press_back()
    yield Figure("story-picture")
    ui.press_back()
    ui.tap("Replay")
    drag_to_the_end(ui)
    ui.tap("Turn before")
    yield Figure("history-replay", TABLET)


def _question(ui: Driver) -> Iterator[Figure | str]:
    """The demo raises no doubt, so one is put by hand about the last token that was photographed."""
    find = next(step for step in reversed(match(ui).game.steps) if isinstance(step.move, Find))
    face, label = match(ui).face_of(find.event), state(ui).turns[-1].found[-1]
    assert face is not None
    play_move(ui, Ask(state(ui).next_question, Doubt.TOKEN, (label, "lookalike")), encode_jpeg(face))
    yield Figure("question")
    ui.tap("Look-alike")
    ui.tap("Fix")
    ui.tap("Turn 7")
    ui.tap("Look-alike")
    ui.tap("Teach it to the box")
    yield "teach"
