from companion.app.drawing.figure import FigureView
from companion.app.drawing.slider import DragBar
from companion.flows.core.figure import Figure
from companion.library.library import Library
from tests.flows.small_games.steps import SHORT_GAME, example_game, tap
from tests.games.yakatabune.playing import EXAMPLE


def test_true_identity_is_played_to_its_end_and_replayed(ui):
    tap(ui, "True Identity", "Add a player", "Start")
    ui.type("The secret", "teapot", enter=True)
    ui.type("The hint", "spout", enter=True)
    ui.tap("Green guesses")
    for guess in ("TÉA pot", "whale", "kettle"):
        assert ui.find("The guess").focus and not ui.find("The guess").text
        ui.type("The guess", guess, enter=True)
    height = ui.all(FigureView)[0].height
    tap(ui, "Only I am looking", "Move the ship")
    ui.wait(2)
    assert ui.all(FigureView)[0].height == height, "The loch keeps its share of the page as the ship sails."
    tap(ui, "Count to three")
    assert not ui.sees("teapot")
    ui.wait(4)
    tap(ui, "Green", "Yellow", "Green")
    assert ui.sees("Nessie was really... teapot!")
    assert ui.spoken[-1] == "Green guessed it. 2 of 3 pointed right. The fanatics win!"
    ui.check_layout()
    assert [player.winner for player in Library().games()[0].players] == [False, True, True, True]
    ui.tap("Replay")
    assert ui.blocks(Figure)


def test_yakatabune_is_played_to_its_end_and_replayed(ui):
    tap(ui, "Yakatabune", EXAMPLE.name, "Start")
    for _, taps, state in example_game(SHORT_GAME):
        tap(ui, *taps)
        assert ui.app.session.page.state == state
    assert ui.sees(f"{state.name(state.winners[0])} wins!")
    ui.check_layout()
    assert [player.score for player in Library().games()[0].players] == [state.awe(0), state.awe(1)]
    river = ui.blocks(Figure)
    ui.tap("Replay")
    (slider,) = ui.all(DragBar)
    ui.tap(slider, at=(slider.right - 1, slider.center_y))
    assert ui.blocks(Figure) == river
