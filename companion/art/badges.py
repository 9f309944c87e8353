"""Each diver's color has a shape of its own, for players who cannot tell the colors apart."""

LOOKS = {
    "red": ("#e5433b", "heart"),
    "blue": ("#2668dd", "square"),
    "yellow": ("#ffcd2e", "star"),
    "green": ("#2c9c4e", "triangle"),
    "purple": ("#8a4fd0", "moon"),
    "orange": ("#f7892b", "diamond"),
    "pink": ("#f58fc0", "cross"),
    "white": ("#eeeeee", "circle"),
    "black": ("#2b2b33", "sun"),
    "brown": ("#8a5a36", "fish"),
}
SPARE_SHAPES = ("bubbles", "flag", "boat", "waves", "firework", "mask")
