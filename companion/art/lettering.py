"""One line of text as a mask, for pictures that are made with no window."""

import sys
from functools import cache
from importlib.resources import files

import numpy as np

from vision.arrays import Array

if sys.platform == "emscripten":
    import js
    from pyodide.ffi import to_js

    @cache
    def _pen() -> "js.OffscreenCanvasRenderingContext2D":
        """A browser has no Pillow, but it has a canvas and the device's own fonts for every script."""
        font = (files("companion.art") / "fonts" / "Fredoka-SemiBold.ttf").read_bytes()
        js.fonts.add(js.FontFace.new("Fredoka", to_js(font)))
        return js.OffscreenCanvas.new(1, 1).getContext("2d")

    def lettering(text: str, size: int) -> Array:
        pen, font = _pen(), f"{size}px Fredoka, sans-serif"
        pen.font = font
        width, height = round(pen.measureText(text).width) + 2, round(1.4 * size)
        pen.canvas.width, pen.canvas.height = width, height
        pen.font = font  # A new size has reset it.
        pen.fillText(text, 0, size)
        pixels = pen.getImageData(0, 0, width, height).data.to_bytes()
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., 3].copy()

else:

    def lettering(text: str, size: int) -> Array:
        from companion.art import fonts  # Pillow is slow to import.

        return np.asarray(fonts.lettering(text, size))
