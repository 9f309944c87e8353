"""Android's preview buffers as upright pictures."""

import cv2
import numpy as np

from vision.arrays import Picture

_CLOCKWISE = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


def upright_degrees(sensor_degrees: int, screen_degrees: int, front: bool) -> int:
    """How far to turn a buffer clockwise. A front camera is not mirrored: tokens must look as printed."""
    return (sensor_degrees + (screen_degrees if front else -screen_degrees)) % 360


def picture_from_nv21(data: bytes, size: tuple[int, int], degrees: int) -> Picture:
    """NV21 is a plane of brightness, then V and U interleaved at half the size.

    Cameras use levels from 0 to 255. OpenCV's own NV21 conversion expects 16 to 235, and would
    clip the light and the dark parts of a token's art.
    """
    width, height = size
    planes = np.frombuffer(data, np.uint8, width * height * 3 // 2).reshape(-1, width)
    color = cv2.resize(planes[height:].reshape(height // 2, width // 2, 2), size)
    picture = cv2.cvtColor(cv2.merge([planes[:height], color]), cv2.COLOR_YCrCb2BGR)
    return cv2.rotate(picture, _CLOCKWISE[degrees]) if degrees else picture
