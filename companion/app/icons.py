"""The icons of `companion.art.icons` as textures."""

from functools import cache

from kivy.graphics.texture import Texture
from PIL import Image

from companion.art.masks import icon_mask


@cache
def texture(name: str, pixels: int) -> Texture:
    image = Image.new("RGBA", (pixels, pixels), "white")
    image.putalpha(icon_mask(name, pixels))
    return upload(image.tobytes(), image.size, "rgba")


def upload(pixels: bytes, size: tuple[int, int], layout: str) -> Texture:
    """A texture of rows given from the top. It refills itself if Android drops the graphics context."""

    def fill(target: Texture) -> None:
        target.blit_buffer(pixels, colorfmt=layout)

    made = Texture.create(size=size, colorfmt=layout, callback=fill)
    made.flip_vertical()
    return made
