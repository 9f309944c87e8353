"""The session's camera on the screen."""

from kivy.metrics import dp

from companion.app.camera import CameraView
from companion.app.drawing.painter import Painter
from companion.flows.core.blocks import Camera


class SessionCamera(CameraView):
    def __init__(self, block: Camera, painter: Painter) -> None:
        super().__init__(painter.session.camera)
        self._session = painter.session
        self.take(block)

    def take(self, block: Camera) -> bool:
        self.size_hint_y = None if block.height else 1
        if block.height:
            self.height = dp(block.height)
        return True

    def _poll(self, elapsed: float) -> None:
        self.source = self._session.camera
        super()._poll(elapsed)
