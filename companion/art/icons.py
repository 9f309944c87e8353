"""The icons, drawn in white on a 24 by 24 grid so that they can be tinted and scaled.

A drawing is a list of strokes: `line` and `fill` take points, `ring` and `dot` a center and
radius, `arc` also two angles (clockwise from three o'clock), `box` two corners. `cut` is a dot
and `erase` a line that takes ink away.
"""

import math

GRID = 24
PEN = 2.3


def _star(points: int, outer: float, inner: float) -> str:
    corners = [(math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
    return " ".join(
        f"{12 + reach * math.sin(turn)} {12.4 - reach * math.cos(turn)}" for turn, reach in corners
    )


_SPEAKER = "fill 3.5 10 7 10 11 6 11 18 7 14 3.5 14"
_TRAY = "line 4 15 4 20 20 20 20 15; line 12 4 12 15"
_EYE = "arc 12 17.5 11.5 210 330; arc 12 6.5 11.5 30 150; dot 12 12 3"
_CAMERA = "box 2.5 7 21.5 20; line 8 7 9.5 4 14.5 4 16 7; ring 12 13.3 3.3"

DRAWINGS = {
    "back": "line 15 4.5 7.5 12 15 19.5",
    "next": "line 9 4.5 16.5 12 9 19.5",
    "to-start": "line 6 5 6 19; line 18 5 11 12 18 19",
    "to-end": "line 18 5 18 19; line 6 5 13 12 6 19",
    "up": "line 4.5 15 12 7.5 19.5 15",
    "down": "line 4.5 9 12 16.5 19.5 9",
    "close": "line 6 6 18 18; line 18 6 6 18",
    "check": "line 4.5 13 10 18.5 20 6.5",
    "on": "fill 4 4 20 4 20 20 4 20; erase 7.5 12.5 10.7 15.7 16.5 8.5",
    "off": "box 4 4 20 20",
    "plus": "line 12 5 12 19; line 5 12 19 12",
    "minus": "line 5 12 19 12",
    "more": "dot 5 12 2.2; dot 12 12 2.2; dot 19 12 2.2",
    "play": "fill 8 5 19 12 8 19",
    "pause": "fill 7 5 8.5 5 8.5 19 7 19; fill 15.5 5 17 5 17 19 15.5 19",
    "undo": "line 8.5 4 4 8.5 8.5 13; line 4 8.5 14 8.5; arc 14 14 5.5 270 90; line 14 19.5 9 19.5",
    "redo": "line 15.5 4 20 8.5 15.5 13; line 20 8.5 10 8.5; arc 10 14 5.5 90 270; line 10 19.5 15 19.5",
    "again": "arc 12 12 7.5 20 320; line 19 3.5 19 8.5 14 8.5",
    "swap": "line 4 8 20 8 16 4; line 20 16 4 16 8 20",
    "move": "line 3 12 21 12; line 15 6 21 12 15 18",
    "jump": "arc 12 16 8.5 180 360; line 16.5 13.5 20.5 17.5 22.5 12.5",
    "home": "line 3 11.5 12 3.5 21 11.5; line 5.5 10 5.5 20 18.5 20 18.5 10; fill 11 15 13 15 13 20 11 20",
    "settings": f"fill {_star(8, 9.3, 6)}; cut 12 12.4 3.3",
    "help": "arc 12 8.5 4.5 190 60; line 14.2 12.4 12 14 12 15.3; dot 12 20 1.6",
    "info": "ring 12 12 9.5; line 12 11.5 12 17; dot 12 7.5 1.4",
    "warning": "line 12 3 22 20.5 2 20.5 12 3; line 12 10 12 13.5; dot 12 17 1.3",
    "camera": _CAMERA,
    "camera-off": f"{_CAMERA}; line 3 2.5 21 22",
    "video": "box 2 6 16 18; fill 17 12 21.5 8.5 21.5 15.5",
    "phone": "box 6.5 2 17.5 22; dot 12 18 1.2",
    "picture": "box 3 4 21 20; line 4 17 9.5 11.5 14 16 16.5 13.5 20 17; dot 16 8.7 1.6",
    "qr": "box 3 3 10 10; box 14 3 21 10; box 3 14 10 21; dot 15 15 1.8; dot 20 20 1.8; dot 20 15 1.2",
    "sound": f"{_SPEAKER}; arc 12 12 4.3 315 45; arc 12 12 8.8 315 45",
    "mute": f"{_SPEAKER}; line 16 9.5 21 14.5; line 21 9.5 16 14.5",
    "eye": _EYE,
    "eye-off": f"{_EYE}; line 4 3.5 20 20.5",
    "hand": "line 8 13 8 5; line 11.6 12 11.6 3; line 15.2 12 15.2 4; line 18.8 14 18.8 7;"
    "fill 8 12.5 18.8 12.5 18.8 16 16 21 10 21 8 18; line 9 19.5 3.5 13",
    "tap": "line 10.5 14 10.5 7; fill 10.5 13 18.5 14 18 21 11 21 6.5 16; arc 10.5 7 4.6 160 20",
    "moon": "dot 12 12 9; cut 17 8 7.5",
    "sun": "dot 12 12 4.8; line 12 2 12 4; line 12 20 12 22; line 2 12 4 12; line 20 12 22 12;"
    "line 5 5 6.3 6.3; line 19 5 17.7 6.3; line 5 19 6.3 17.7; line 19 19 17.7 17.7",
    "search": "ring 10 10 6.5; line 15 15 20.5 20.5",
    "tilt": "line 20.5 19.5 3.5 19.5 15 4.5; arc 3.5 19.5 11 308 360",
    "edit": "line 4 20 5 15 16.5 3.5 20.5 7.5 9 19 4 20; line 14 6.5 17.5 10",
    "trash": "line 4 6.5 20 6.5; line 9.5 6 9.5 3 14.5 3 14.5 6; line 6 7 7 21 17 21 18 7; line 12 11 12 17",
    "import": f"{_TRAY}; line 7.5 10.5 12 15 16.5 10.5",
    "export": f"{_TRAY}; line 7.5 8.5 12 4 16.5 8.5",
    "share": "dot 5.5 12 3.2; dot 18 5 3.2; dot 18 19 3.2; line 18 5 5.5 12 18 19",
    "link": "ring 6.5 17.5 3.7; ring 17.5 6.5 3.7; line 9.5 14.5 14.5 9.5",
    "folder": "fill 3 5.5 9 5.5 11 8.5 21 8.5 21 19 3 19",
    "file": "line 5.5 3 14 3 18.5 7.5 18.5 21 5.5 21 5.5 3; line 9.5 12 14.5 12; line 9.5 16 14.5 16",
    "list": "line 9 6 20 6; line 9 12 20 12; line 9 18 20 18; dot 4 6 1.6; dot 4 12 1.6; dot 4 18 1.6",
    "box": "box 2.5 4.5 21.5 9.5; line 4.5 10 4.5 20 19.5 20 19.5 10; line 10 14 14 14",
    "book": "line 12 6.5 8 4.5 2.5 4.5 2.5 18 8 18 12 20 16 18 21.5 18 21.5 4.5 16 4.5 12 6.5 12 20",
    "chart": "fill 4 13 6 13 6 20 4 20; fill 11 4 13 4 13 20 11 20; fill 18 9 20 9 20 20 18 20",
    "clock": "ring 12 12 9; line 12 7 12 12 15.5 14",
    "lock": "fill 6 11.5 18 11.5 18 20 6 20; arc 12 7.5 4 180 360; line 8 7.5 8 11; line 16 7.5 16 11",
    "flag": "line 5.5 3 5.5 21.5; fill 5.5 4 19 4 16 8.5 19 13 5.5 13",
    "trophy": "fill 7.5 3.5 16.5 3.5 16 10 12 13 8 10; arc 6 7.5 3 80 280; arc 18 7.5 3 260 100;"
    "line 12 13 12 19; fill 8 20 16 20 15 19 9 19",
    "person": "dot 12 7 4.3; fill 5.5 20 6.5 16.5 10 14.5 14 14.5 17.5 16.5 18.5 20",
    "people": "dot 8 8 3.6; dot 17.5 9 2.9; fill 2.5 19.5 4 16 8 14.8 12 16 13 19.5;"
    "fill 17 15.3 20.5 16.5 21.5 19.5 17 19.5",
    "speech": "box 2.5 4 21.5 16.5; fill 7 17 10 17 7 20.5; dot 8 10.3 1.3; dot 12 10.3 1.3; dot 16 10.3 1.3",
    "cards": "box 3.5 7 14.5 21.5; line 9 3 20.5 3 20.5 17",
    "boat": "fill 3 16 21 16 18 20 6 20; fill 11.5 3.5 17.5 12 11.5 12; line 11.5 12 11.5 16",
    "firework": "dot 12 12 2; line 12 2.5 12 7; line 12 17 12 21.5; line 2.5 12 7 12; line 17 12 21.5 12;"
    "dot 6 6 1.7; dot 18 6 1.7; dot 6 18 1.7; dot 18 18 1.7",
    "burst": "dot 12 2.6 1.5; dot 12 21.4 1.5; dot 2.6 12 1.5; dot 21.4 12 1.5; dot 5.3 5.3 1.5;"
    "dot 18.7 5.3 1.5; dot 5.3 18.7 1.5; dot 18.7 18.7 1.5; dot 14.9 5 0.8; dot 9.1 5 0.8; dot 14.9 19 0.8;"
    "dot 9.1 19 0.8; dot 5 9.1 0.8; dot 5 14.9 0.8; dot 19 9.1 0.8; dot 19 14.9 0.8",
    "fish": "dot 9 12 6.2; fill 10 7.2 17 12 10 16.8; fill 17 12 21.5 7.5 21.5 16.5; cut 6.8 10.7 1.2",
    "waves": "arc 7 4 5.5 30 150; arc 17 4 5.5 30 150; arc 7 13 5.5 30 150; arc 17 13 5.5 30 150",
    "bubbles": "ring 9 15 5.5; ring 17.5 6.5 3; dot 8 4.5 1.7",
    "lake": "box 2 3.5 22 20.5; dot 7.5 9 2; dot 16.5 9 2; dot 12 15 2",
    "mask": "box 2 7 18 15.5; line 10 15 10 12.5; line 21.8 3.5 21.8 16;"
    "arc 17.5 16 4.3 0 90; line 17.5 20.3 12 20.3",
    "nessie": "line 7 17 7 7; fill 7 4 3 5.5 3 7 8 7.5 8.5 5; line 8 17 8 7;"
    "arc 15.5 17 3.6 180 360; line 2 20.5 22 20.5",
    "star": f"fill {_star(5, 9.6, 4.4)}",
    "heart": "dot 7.6 9.3 5.1; dot 16.4 9.3 5.1; fill 4.9 12.2 12 9.5 19.1 12.2 12 19.6",
    "disc": "dot 12 12 11.7",
    "circle": "dot 12 12 9",
    "square": "fill 5.5 5.5 18.5 5.5 18.5 18.5 5.5 18.5",
    "triangle": "fill 12 3.5 20.5 18 3.5 18",
    "diamond": "fill 12 2.5 19.5 12 12 21.5 4.5 12",
    "cross": "fill 10.5 4 13.5 4 13.5 20 10.5 20; fill 4 10.5 20 10.5 20 13.5 4 13.5",
}


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[tuple[float, float]]:
    sweep = (end - start) % 360 or 360
    turns = [math.radians(start + sweep * step / 32) for step in range(33)]
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def _path(kind: str, numbers: list[float]) -> list[tuple[float, float]]:
    if kind == "arc":
        return _arc(*numbers)
    if kind in ("ring", "dot", "cut"):
        return _arc(numbers[0], numbers[1], numbers[2], 0, 0)
    if kind == "box":
        left, top, right, bottom = numbers
        numbers = [left, top, right, top, right, bottom, left, bottom]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    return points if kind in ("line", "erase") else [*points, points[0]]


def strokes(name: str) -> list[tuple[str, list[tuple[float, float]]]]:
    """Each stroke's kind and points."""
    words = (stroke.split() for stroke in DRAWINGS[name].split(";"))
    return [(kind, _path(kind, [float(number) for number in numbers])) for kind, *numbers in words]


def svg_mask(name: str, mask_id: str) -> str:
    """The strokes make a mask, because some of them take ink away."""
    lines = ""
    for kind, points in strokes(name):
        ink = "black" if kind in ("cut", "erase") else "white"
        fill = ink if kind in ("fill", "dot", "cut") else "none"
        stroke = "none" if kind in ("dot", "cut") else ink
        path = " ".join(f"{x:.3g},{y:.3g}" for x, y in points)
        lines += f"<polyline points='{path}' fill='{fill}' stroke='{stroke}'/>"
    pen = f"stroke-width='{PEN}' stroke-linecap='round' stroke-linejoin='round'"
    return f"<mask id='{mask_id}' {pen}>{lines}</mask>"
