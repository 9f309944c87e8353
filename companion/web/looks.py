"""The app's colors and icons as a style sheet."""

from urllib.parse import quote

from companion.art.icons import DRAWINGS, GRID, svg_mask
from companion.flows.core.looks import PALETTE


def style_sheet() -> str:
    colors = "".join(f"--{name}: {color};" for name, color in PALETTE.items())
    icons = (
        f'[data-icon="{name}"] {{ --drawing: url("data:image/svg+xml,{quote(_svg(name), " =,/:")}"); }}'
        for name in DRAWINGS
    )
    return "\n".join([f":root {{ {colors} }}", *icons])


def _svg(name: str) -> str:
    whole = f"width='{GRID}' height='{GRID}'"
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {GRID} {GRID}'>"
        f"{svg_mask(name, 'm')}"
        f"<rect {whole} mask='url(#m)'/></svg>"
    )
