import numpy as np

from calibration.photos import encode_jpeg
from companion.flows.core.blocks import Slider
from companion.library.library import Library

GREEN, BLUE, RED = (0, 200, 0), (200, 0, 0), (0, 0, 200)


def flat_jpeg(color):
    return encode_jpeg(np.full((96, 96, 3), color, np.uint8))


def tap(user, *names):
    for name in names:
        user.tap(name)


def open_game(user, *buttons):
    tap(user, "House games", Library().games()[0].verdict, *buttons)


def shows_picture(user, color):
    pictures = (user.session.picture(text) for text in user.all(str) if text.startswith("picture:"))
    return any(np.abs(picture[..., :3].astype(int) - color).max() < 6 for picture in pictures)


def drag_to(user, step=None):
    (slider,) = user.all(Slider)
    user.send(slider.command, value=slider.most if step is None else step)
