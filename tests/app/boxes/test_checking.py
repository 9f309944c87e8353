from calibration.photos import read_picture
from companion.app.drawing.marks import MarkedView
from companion.cameras.clip import write_clip
from companion.cameras.source import Frame
from companion.household.home import sample_folder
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


def film(ui, path, seconds):
    picture = read_picture(sample_folder() / "stills" / "12-plain.jpg")
    write_clip(path, [Frame(picture, time_s) for time_s in seconds])
    ui.tap("Camera")
    ui.tap("Video file")
    ui.choose_file(path)
    ui.wait_until(ui.app.session.camera.latest)


def test_the_camera_is_tried_and_then_takes_a_test_picture(ui, tmp_path):
    ui.open("boxes")
    ui.tap("Sample box")
    ui.tap("Try it")
    film(ui, tmp_path / "dive.zip", [n / 4 for n in range(12)])
    ui.wait_until(lambda: ui.sees("I see a part of Nessie!"))
    assert ui.spoken == ["I see a part of Nessie!"]
    ui.check_layout()
    ui.tap("Done")
    ui.tap("Test my box")
    film(ui, tmp_path / "still.zip", (0, 600))
    ui.check_layout()
    for name in ("Take photo", "Yes", "Done"):
        ui.tap(name)
    assert ui.sees("It named 1 of 1 whole token rightly") and ui.app.session.camera is None
