"""Shows moments one after another, over the lake."""

from collections import deque
from collections.abc import Callable, Iterable

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from calibration.photos import decode_picture
from companion.app import theme
from companion.app.nessie.moments import Moment
from companion.app.nessie.tokens import round_picture, token_picture
from companion.app.running import running_app
from companion.app.widgets import Column, DiverBadge, Icon, PictureView, Row, Tappable, Text, diver_color
from companion.household.box_pictures import BoxPictures

SHOWN_S = {"photo": 4.0, "foul": 4.0}
"""By sound. There is a square to look for, or a sentence to read out."""
USUAL_S = 2.2
HURRIED_S = 1.3
"""While another moment waits, and for a turn, whose card hides the legal areas."""
FLASH_S = 0.45


class MomentView(AnchorLayout):
    """A tap on a moment skips it."""

    def __init__(self, pictures: Callable[[], BoxPictures]) -> None:
        super().__init__(padding=dp(8))
        self.showing: Moment | None = None
        self._pictures = pictures
        self._waiting: deque[Moment] = deque()
        self._shown_at = 0.0
        with self.canvas.after:
            self._flash, self._flash_shape = Color(1, 1, 1, 0), Rectangle()
        self.bind(pos=self._draw, size=self._draw)

    def add(self, moments: Iterable[Moment]) -> None:
        for moment in moments:
            if not moment.title:
                running_app().sound(moment.sound)
                continue
            self._waiting = deque(waiting for waiting in self._waiting if not waiting.is_turn)
            self._waiting.append(moment)
        self._move_on()

    def clear(self) -> None:
        self._waiting.clear()
        self._next()

    def _move_on(self, *_: object) -> None:
        """Shows the next moment if it is due, and otherwise comes back when it will be."""
        Clock.unschedule(self._move_on)
        left_s = 0.0
        if self.showing:
            hurry = any(not moment.is_turn for moment in self._waiting)
            allowed_s = (
                HURRIED_S if hurry or self.showing.is_turn else SHOWN_S.get(self.showing.sound, USUAL_S)
            )
            left_s = self._shown_at + allowed_s - Clock.get_time()
        if left_s > 0:
            Clock.schedule_once(self._move_on, left_s)
        else:
            self._next()

    def _next(self) -> None:
        self.showing, self._shown_at = self._waiting.popleft() if self._waiting else None, Clock.get_time()
        self._draw()
        if self.showing:
            running_app().sound(self.showing.sound)
            if self.showing.sound == "photo":
                self._flash.a = 1
                Animation(a=0, duration=FLASH_S, t="out_quad").start(self._flash)
            self._move_on()

    def _draw(self, *_: object) -> None:
        self._flash_shape.pos, self._flash_shape.size = self.pos, self.size
        self.clear_widgets()
        if (moment := self.showing) is None:
            return
        roomy = min(self.size) > dp(420)
        align = "center" if roomy else "left"
        words = Column(
            Text(moment.title, "title" if roomy else "heading", align=align),
            Text(moment.text, "heading" if roomy else "body", align=align) if moment.text else None,
            spacing=dp(2),
        )
        picture = self._picture(moment, 210 if roomy else 104)
        self.add_widget(
            Tappable(
                Column(picture, words) if roomy else Row(picture, words),
                name="Skip",
                on_tap=self._next,
                padding=dp(20 if roomy else 12),
                size_hint_max_x=dp(460),
            )
        )
        self.children[0].backing.paint(
            theme.BLUSH if moment.icon else theme.WHITE, diver_color(moment.player)
        )

    def _picture(self, moment: Moment, size: float) -> Widget:
        if moment.sound == "photo":
            return PictureView(self._pictures().squares[moment.token], height=size, width=size, rounding=6)
        if moment.photo:
            return round_picture(decode_picture(moment.photo, "The token's picture"), size)
        if moment.token:
            return round_picture(token_picture(self._pictures(), moment.token), size)
        return Icon(moment.icon, size * 0.7, theme.CORAL) if moment.icon else DiverBadge(moment.player, size)
