from companion.games.yakatabune.edition import example_text
from companion.household.editions import own_edition_path


def load(ui, path):
    ui.tap("Load an edition file")
    ui.choose_file(path)


def test_an_owner_edits_the_example_and_loads_it_once(ui, tmp_path):
    path = tmp_path / "cards.toml"
    ui.tap("Yakatabune")
    ui.tap("Save the example to edit")
    ui.choose_file(path)
    path.write_text(path.read_text().replace("Example (made-up cards)", "Our box").replace("Heron", "Crane"))
    load(ui, path)
    path.unlink()
    ui.restart()
    ui.tap("Yakatabune")
    assert ui.find("Our box").selected
    ui.tap("Start")
    assert ui.sees("Crane")


def test_a_mistake_is_shown_with_its_place_and_a_good_file_replaces_only_when_told(ui, tmp_path):
    path = tmp_path / "cards.toml"
    ui.tap("Yakatabune")
    for text in (example_text(), example_text().replace("limit = 6", "limit = 1")):
        path.write_text(text)
        load(ui, path)
    assert ui.sees('boat 4 (Moon): "limit" must be')
    ui.press_back()
    path.write_text(example_text().replace("Heron", "Crane"))
    load(ui, path)
    assert "Crane" not in own_edition_path().read_text()
    ui.tap("Replace")
    assert "Crane" in own_edition_path().read_text()


def test_a_spoiled_copy_is_reported_and_the_game_can_still_be_played(ui):
    own_edition_path().parent.mkdir(exist_ok=True)
    own_edition_path().write_text("version = 7")
    ui.tap("Yakatabune")
    assert ui.sees("newer than this app reads")
    ui.tap("Start")
    assert ui.app.page.state.setup.edition is None


def test_the_starter_and_the_house_rules_reach_the_game(ui):
    rule = "Face-down fireworks still add to a sum"
    for name in ("Yakatabune", "More for player 2", "Starts", "House rules", rule, "Done", "Start"):
        ui.tap(name)
    assert ui.sees("Blue, play a firework.")
    assert ui.app.page.state.rules.face_down_counts
