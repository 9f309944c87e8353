"""From a box that the app has never seen to the replay, through the flows alone, on rendered pictures."""

from companion.flows.core.blocks import Image
from companion.games.finding_nessie.moves import FoulKind
from companion.household import shelf
from companion.household.home import sample_folder
from tests.flows.play.steps import demo_frames, match, state, table
from tests.remembering import remembering  # noqa: F401

PHOTOS = (
    "tile.jpg",
    "unsorted/side-a.jpg",
    "unsorted/side-b.jpg",
    "photos/lake-empty.jpg",
    "photos/lake-open.jpg",
    "photos/lake-closed.jpg",
)
YELLOWS_FIRST_DIVE_S = (10.3, 21.0)


def tap(user, *names):
    for name in names:
        user.tap(name)


def test_a_box_is_taught_and_a_game_is_played_corrected_resumed_and_replayed(user):
    tap(user, "My boxes", "New box", "Start", "From a file")
    user.choose_files(*(sample_folder() / name for name in PHOTOS))
    tap(user, "Next", "All are right", "Next", "Finish", "New game")
    for number, color in ((1, "Red"), (2, "Yellow")):
        tap(user, f"Color of player {number}", color)
    tap(user, "By camera", "Ready")
    assert match(user).box.path == shelf.box_path() != shelf.sample_path()

    start_s, end_s = YELLOWS_FIRST_DIVE_S
    frames = (frame for frame in demo_frames() if not start_s < frame.time_s < end_s)
    user.film(frames, until=lambda: user.sees("Yellow, what did you find"))
    tap(user, "Part 3", "That's all")
    assert state(user).tile("yellow") == {"part-3"}

    user.film(frames, until=lambda: state(user).fouls)
    assert user.sees("That spot is taken") and table(user).prompt.evidence
    user.film(frames, until=lambda: len(state(user).turns) == 5)
    tap(user, "Fix", "Turn 2", "Part 3", "It was another token", "Part 2")
    assert state(user).tile("yellow") == {"part-2"}

    left = state(user)
    user.restart()
    user.tap("Resume")
    assert state(user) == left
    user.film(frames, until=lambda: state(user).winner)
    assert user.sees("Red wins!")
    assert state(user).tile("yellow") == {"part-1", "part-2", "part-6"}
    assert [(foul.kind, foul.player, foul.turn) for foul in state(user).fouls] == [
        (FoulKind.OCCUPIED_AREA, "yellow", 5)
    ]

    tap(user, "Replay", "Next", "Next")
    assert user.sees("Turn 2 of 8") and user.sees("finds part 2")
    tap(user, "Next", "Next", "Next")
    assert user.sees("Foul: Yellow went to an occupied area.")
    assert any("foul" in image.label for image in user.all(Image))
