"""Steps of a game that the tests of the play flows share."""

from companion.cameras.footage import open_footage
from companion.flows.core.figure import Region
from companion.flows.play.blocks import Seat, Table
from companion.flows.play.table import current_match
from companion.household.demo import demo_footage_path


def match(user):
    return current_match(user.session)


def state(user):
    return match(user).state


def table(user):
    return user.all(Table)[0]


def demo_frames(start_s=0.0):
    return open_footage(demo_footage_path()).frames(lambda time_s: time_s >= start_s)


def tap_area(user, area):
    user.send(next(each.command for each in user.all(Region) if each.name == str(area)))


def seat(user, color):
    return next(each for each in user.all(Seat) if each.badge.color == color)


def tap_player(user, color):
    user.send(seat(user, color).command)


def place_divers(user):
    while waiting := state(user).unplaced:
        tap_area(user, state(user).start_areas(waiting[0])[0])


def start_by_taps(user, players=2):
    user.tap("New game")
    for _ in range(players - 2):
        user.tap("Add a player")
    user.tap("By taps")
    place_divers(user)


def aim(user):
    user.tap("By camera")
    if user.sees("Use the sample"):
        user.tap("Use the sample")


def start_by_camera(user):
    user.tap("New game")
    aim(user)
    user.tap("Ready")


def dive(user, *finds, close=True):
    tap_area(user, state(user).divers[state(user).player])
    for name in finds:
        user.tap(name)
    if close:
        user.tap("Close lid")
