"""Network cameras. MJPEG is read here, so that its pictures may change size; FFmpeg reads the rest."""

import http.client
import socket
import ssl
import urllib.error
import urllib.request
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import SplitResult, unquote, urlsplit

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import msg
from calibration.photos import decode_photo
from companion.cameras.capture import has_ffmpeg, open_capture
from companion.cameras.live import Capture, LiveCamera
from companion.cameras.video import MAX_FRAME_PIXELS
from vision.arrays import Picture

TIMEOUT_S = 5
"""When to drop a silent connection and make a new one. FFmpeg would wait for 30 seconds."""
MAX_FRAME_BYTES = 20_000_000
SCHEMES = ("http", "https", "rtsp", "rtsps")

_RTSP_PORT = 554
_LOCKED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
_BROKEN = (OSError, ValueError, http.client.HTTPException)


def stream_name(address: str) -> str:
    """What to call a stream on screen: its host, never its password. Refuses what is no stream address."""
    with suppress(ValueError):
        parts = urlsplit(address.strip())
        if parts.scheme in SCHEMES and parts.hostname and parts.port != 0:
            return msg("the camera at {host}", host=parts.hostname)
    raise InputError(
        msg(
            "That is not a camera's address. Copy it from the camera's app: it starts with http:// or rtsp://."
        )
    )


def open_stream(address: str) -> LiveCamera:
    """An MJPEG or RTSP stream."""
    name, parts = stream_name(address), urlsplit(address.strip())
    if not has_ffmpeg():
        raise InputError(msg("This device cannot read network cameras. Use its own camera."))
    advice = msg("Check the address, and that the camera is on and on this network.")
    connect = _connect_http if parts.scheme.startswith("http") else _connect_rtsp
    return LiveCamera(name, lambda: connect(parts), advice)


def _locked(parts: SplitResult) -> InputError:
    if parts.username:
        return InputError(
            msg("The camera at {host} refused the user name or the password.", host=parts.hostname)
        )
    words = msg("The camera at {host} wants a user name and a password. Put them in its address: {example}")
    return InputError(
        words.fill(host=parts.hostname, example=f"{parts.scheme}://name:password@{parts.hostname}/…")
    )


def _without_password(parts: SplitResult) -> str:
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _connect_ffmpeg(parts: SplitResult) -> Capture:
    options = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: 1000 * TIMEOUT_S,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: 1000 * TIMEOUT_S,
        cv2.CAP_PROP_N_THREADS: 1,  # Each further thread holds a frame back.
    }
    return open_capture(parts.geturl(), cv2.CAP_FFMPEG, options)


def _connect_rtsp(parts: SplitResult) -> Capture:
    """OpenCV does not say why it failed, so the camera is then asked whether it wants a password."""
    capture = _connect_ffmpeg(parts)
    if not capture.isOpened() and parts.scheme == "rtsp":
        place = parts.hostname, parts.port or _RTSP_PORT
        with suppress(*_BROKEN), socket.create_connection(place, TIMEOUT_S) as camera:
            camera.sendall(f"DESCRIBE {_without_password(parts)} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
            if camera.recv(64).startswith(b"RTSP/1.0 401"):
                raise _locked(parts)
    return capture


def _connect_http(parts: SplitResult) -> Capture | None:
    address, passwords = _without_password(parts), urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if parts.username:
        passwords.add_password(None, address, unquote(parts.username), unquote(parts.password or ""))
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPDigestAuthHandler(passwords),
        urllib.request.HTTPBasicAuthHandler(passwords),
    )
    try:
        response = opener.open(address, timeout=TIMEOUT_S)
    except urllib.error.HTTPError as error:
        error.close()
        if error.code in _LOCKED:
            raise _locked(parts) from None
        return None
    except urllib.error.URLError as error:  # FFmpeg accepts the certificate that a camera makes for itself.
        return _connect_ffmpeg(parts) if isinstance(error.reason, ssl.SSLError) else None
    except (ValueError, http.client.HTTPException):  # It is also more lenient about the protocol.
        return _connect_ffmpeg(parts)
    except OSError:
        return None
    if response.headers.get_content_maintype() == "multipart" and response.headers.get_boundary():
        return _Mjpeg(response)
    response.close()
    return _connect_ffmpeg(parts)


class _Mjpeg:
    """One JPEG after another, each after a boundary and headers of its own."""

    def __init__(self, response: http.client.HTTPResponse) -> None:
        self._response, self._jpeg = response, b""
        self._boundary = b"--" + (response.headers.get_boundary() or "").lstrip("-").encode()
        self._at_headers = False

    def isOpened(self) -> bool:  # noqa: N802
        return True

    def grab(self) -> bool:
        try:
            if not self._at_headers:
                self._read_to_boundary()
            length = int(http.client.parse_headers(self._response).get("Content-Length", 0))
            self._at_headers = not 0 < length <= MAX_FRAME_BYTES
            self._jpeg = self._read_to_boundary() if self._at_headers else self._response.read(length)
        except _BROKEN:
            return False
        return True

    def _read_to_boundary(self) -> bytes:
        data = bytearray()
        while self._boundary not in (line := self._response.readline(MAX_FRAME_BYTES)):
            data += line
            if not line or len(data) > MAX_FRAME_BYTES:
                raise ValueError("The stream has ended, or has no boundaries.")
        return bytes(data + line.partition(self._boundary)[0]).rstrip(b"\r\n-")

    def retrieve(self) -> tuple[bool, Picture]:
        try:
            return True, decode_photo(self._jpeg, "frame", max_pixels=MAX_FRAME_PIXELS).picture
        except InputError:
            return False, np.zeros((0, 0, 3), np.uint8)

    def release(self) -> None:
        self._response.close()
