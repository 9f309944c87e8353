from companion.app.drawing.marks import MarkedView
from tools.driver.owner import give_photo


def test_a_reading_is_confirmed_and_then_corrected_by_touch(ui):
    ui.open("boxes")
    ui.tap("Sample box")
    ui.tap("Test my box")
    give_photo(ui, "stills/12-plain.jpg")
    ui.check_layout()
    ui.tap("Yes")
    assert ui.sees("Good so far")
    ui.tap("No mistake")
    closeup = ui.all(MarkedView)[1]
    whole = next(pin for pin in closeup.block.pins if pin.color == "sun")
    ui.tap(closeup, at=closeup.place_of((whole.x, whole.y)))
    ui.check_layout()
    ui.tap("No token is there")
    ui.tap("Yes")
    assert ui.sees("1 mistake") and ui.sees("Your box makes mistakes")
    ui.check_layout()
