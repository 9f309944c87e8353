"""The app's colors and icons as a style sheet."""

from urllib.parse import quote

from companion.art.icons import DRAWINGS, GRID, PEN, strokes
from companion.flows.core.looks import PALETTE


def style_sheet() -> str:
    colors = "".join(f"--{name}: {color};" for name, color in PALETTE.items())
    icons = (
        f'[data-icon="{name}"] {{ --drawing: url("data:image/svg+xml,{quote(_svg(name), " =,/:")}"); }}'
        for name in DRAWINGS
    )
    return "\n".join([f":root {{ {colors} }}", *icons])


def _svg(name: str) -> str:
    """The strokes make a mask, because some of them take ink away."""
    lines = ""
    for kind, points in strokes(name):
        ink = "black" if kind in ("cut", "erase") else "white"
        fill = ink if kind in ("fill", "dot", "cut") else "none"
        stroke = "none" if kind in ("dot", "cut") else ink
        path = " ".join(f"{x:.3g},{y:.3g}" for x, y in points)
        lines += f"<polyline points='{path}' fill='{fill}' stroke='{stroke}'/>"
    whole = f"width='{GRID}' height='{GRID}'"
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {GRID} {GRID}'>"
        f"<mask id='m' stroke-width='{PEN}' stroke-linecap='round' stroke-linejoin='round'>{lines}</mask>"
        f"<rect {whole} mask='url(#m)'/></svg>"
    )
