"""Containers. Each takes its children first; None is skipped, so a child can be conditional."""

from typing import Any

from kivy.effects.scroll import ScrollEffect
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets.pictures import Icon
from companion.app.widgets.shapes import Slab
from companion.app.widgets.text import Text

LIP: float = dp(4)
"""The darker edge under a card or a button, which makes it look thick."""


def _set_free(widget: Widget) -> None:
    """A page that is built again may reuse a widget, which then leaves its old container."""
    if widget.parent:
        widget.parent.remove_widget(widget)


class _Container(Widget):
    """As tall as its children, unless `fill` lets it take the spare height.

    With `widest`, its children are kept to that many pixels across, in the middle.
    """

    def __init__(
        self, *children: Widget | None, fill: bool = False, widest: float | None = None, **options: Any
    ) -> None:
        options.setdefault("spacing", theme.GAP)
        hugs = not fill and "height" not in options
        options.setdefault("size_hint_y", 1 if fill else None)
        super().__init__(**options)
        if hugs:
            self.bind(minimum_height=self.setter("height"))
            self.height = self.minimum_height
        if widest:
            self.bind(width=lambda _, width: setattr(self, "padding", [max(0, (width - widest) / 2), 0]))
        self.add(*children)

    def add(self, *children: Widget | None) -> None:
        for child in children:
            if child is not None:
                _set_free(child)
                child.pos_hint = child.pos_hint or {"center_x": 0.5, "center_y": 0.5}
                self.add_widget(child)

    def show(self, *children: Widget | None) -> None:
        """Replaces what it holds."""
        self.clear_widgets()
        self.add(*children)


class Column(_Container, BoxLayout):
    def __init__(self, *children: Widget | None, **options: Any) -> None:
        super().__init__(*children, **{"orientation": "vertical", **options})


class Row(_Container, BoxLayout):
    """With `compact`, it is only as wide as its children, which must then have widths of their own."""

    def __init__(self, *children: Widget | None, compact: bool = False, **options: Any) -> None:
        super().__init__(*children, **options)
        if compact:
            self.size_hint_x = None
            self.bind(minimum_width=self.setter("width"))


class Grid(_Container, GridLayout):
    """As many equal columns of at least `cell` dp as fit, and at most `most`."""

    def __init__(self, *children: Widget | None, cell: float = 150, most: int = 12, **options: Any) -> None:
        super().__init__(*children, cols=1, **options)
        self._cell, self._most = dp(cell), most
        self.bind(width=self._count_columns)

    def do_layout(self, *arguments: object) -> None:
        """Children of unequal height hang from the top of their row, where Kivy stands them on its bottom."""
        super().do_layout(*arguments)
        children = self.children[::-1]
        for start in range(0, len(children), self.cols):
            row = children[start : start + self.cols]
            tallest = max(child.height for child in row)
            for child in row:
                child.y += tallest - child.height

    def _count_columns(self, *_: object) -> None:
        gap = self.spacing[0]
        self.cols = max(1, min(self._most, int((self.width + gap) / (self._cell + gap))))
        self.col_default_width = (self.width - gap * (self.cols - 1)) / self.cols
        self.col_force_default = True


class Spacer(Widget):
    """Takes up the spare room."""


class Backing:
    """A rounded slab behind a widget."""

    def __init__(self, widget: Widget, rounding: float = theme.ROUNDING, lip: float = LIP) -> None:
        self._rounding, self._lip, self._rim = rounding, lip, 0.0
        with widget.canvas.before:
            self._edge, self._face = Slab(), Slab()
        self._widget = widget.proxy_ref
        widget.bind(pos=self._place, size=self._place)

    def paint(self, color: theme.Color, outline: theme.Color | None = None) -> None:
        self._face.tint.rgba = color
        self._edge.tint.rgba = outline or theme.faded(theme.mix(color, theme.DEEP, 0.25), color[3])
        self._rim = dp(3) if outline else 0.0
        self._place()

    def _place(self, *_: object) -> None:
        (x, y), (width, height), rim = self._widget.pos, self._widget.size, self._rim
        below = max(rim, self._lip)
        self._edge.place((x, y), (width, height), self._rounding)
        self._face.place((x + rim, y + below), (width - 2 * rim, height - below - rim), self._rounding - rim)


class Card(Column):
    """A column on a rounded slab."""

    def __init__(
        self,
        *children: Widget | None,
        color: theme.Color = theme.WHITE,
        outline: theme.Color | None = None,
        **options: Any,
    ) -> None:
        options.setdefault("padding", [theme.MARGIN, theme.MARGIN, theme.MARGIN, theme.MARGIN + LIP])
        super().__init__(*children, **options)
        self.backing = Backing(self)
        self.backing.paint(color, outline)


class Notice(Card):
    """A sentence beside an icon. `tone` is `info`, `good` or `warning`."""

    def __init__(self, text: str, icon: str | None = None, tone: str = "info") -> None:
        usual_icon, ink, paper = {
            "info": ("info", theme.WATER, theme.SAND),
            "good": ("check", theme.REED, theme.MINT),
            "warning": ("warning", theme.CORAL, theme.BLUSH),
        }[tone]
        super().__init__(Row(Icon(icon or usual_icon, 30, ink), Text(text)), color=paper)


class Split(BoxLayout):
    """Two panes: side by side when it is wider than tall, else one above the other.

    The first gets `share` of the width, or `tall_share` of the height. A pane with a set height keeps it.
    """

    def __init__(
        self, first: Widget, second: Widget, share: float = 0.5, tall_share: float | None = None
    ) -> None:
        super().__init__(spacing=theme.GAP)
        self._shares = (share, tall_share or share)
        self.show(first, second)
        self.bind(size=self._arrange)

    def show(self, first: Widget, second: Widget) -> None:
        self.clear_widgets()
        self._panes = first, second
        for pane in self._panes:
            _set_free(pane)
            pane.pos_hint = {"top": 1}
            self.add_widget(pane)
        self._arrange()

    def _arrange(self, *_: object) -> None:
        wide = self.width > 1.15 * self.height
        self.orientation = "horizontal" if wide else "vertical"
        share = self._shares[0 if wide else 1]
        for pane, part in zip(self._panes, (share, 1 - share), strict=True):
            pane.size_hint_x = part if wide else 1
            if pane.size_hint_y is not None:
                pane.size_hint_y = 1 if wide else part


class Scroll(ScrollView):
    """A column that scrolls when it is too tall, no wider than is good to read. See `column`."""

    def __init__(
        self,
        *children: Widget | None,
        widest: float = theme.READING_WIDTH,
        centered: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(
            do_scroll_x=False,
            bar_width=dp(4),
            bar_color=theme.faded(theme.DEEP, 0.7),
            bar_inactive_color=theme.faded(theme.DEEP, 0.35),
            scroll_wheel_distance=dp(60),
            scroll_timeout=250,
            effect_cls=ScrollEffect,
            **options,
        )
        self._widest, self._centered, self.scroll_y = widest, centered, 1.0
        self._barred_at: tuple[float, ...] = ()
        """At this size the bar keeps its room: narrower text can be lower, and would drive it away again."""
        self.column = Column(*children)
        self.add_widget(self.column)
        self.bind(size=self._adapt)
        self.column.bind(height=self._adapt)

    def show(self, *children: Widget | None) -> None:
        self.column.show(*children)

    def _adapt(self, *_: object) -> None:
        side = max(0, (self.width - self._widest) / 2)
        self.do_scroll_y = self.column.height > self.height + 1
        if self.do_scroll_y:
            self._barred_at = tuple(self.size)
        bar = dp(8) if self._barred_at == tuple(self.size) else 0
        held = self.column.children
        spare = self.height - sum(child.height + self.column.spacing for child in held)
        above = max(0, spare // 2) if self._centered else 0
        self.column.padding = [side, above, max(side, bar), 0]
        if not self.do_scroll_y:
            self.scroll_y = 1
