"""The Kivy app. Kivy reads its settings when first imported, so they are put in place here."""

import logging
import os

_KIVY_SETTINGS = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_WINDOW": "sdl2",
    "KIVY_TEXT": "sdl2",
    "KIVY_IMAGE": "sdl2,pil",
    "KCFG_KIVY_EXIT_ON_ESCAPE": "0",
    "KCFG_KIVY_LOG_LEVEL": "error",
    "KCFG_INPUT_MOUSE": "mouse,disable_multitouch",
    "KCFG_GRAPHICS_WIDTH": "1024",
    "KCFG_GRAPHICS_HEIGHT": "700",
    "KCFG_GRAPHICS_MINIMUM_WIDTH": "360",
    "KCFG_GRAPHICS_MINIMUM_HEIGHT": "360",
    "KCFG_GRAPHICS_MULTISAMPLES": "0",
}

for _name, _value in _KIVY_SETTINGS.items():
    os.environ.setdefault(_name, _value)

# Without xclip, Kivy calls it critical that the middle mouse button cannot paste.
logging.getLogger("kivy").addFilter(lambda record: "Cutbuffer" not in str(record.msg))
