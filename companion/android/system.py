"""The app's activity: whether it is in front, its permission, its screen.

Import this on the main thread. Other threads can look up Android's classes, but not the app's own.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from android.activity import register_activity_lifecycle_callbacks
from android.runnable import run_on_ui_thread
from jnius import autoclass

CAMERA_PERMISSION = "android.permission.CAMERA"
_PERMISSION_GRANTED = 0

activity = autoclass("org.kivy.android.PythonActivity").mActivity

in_front = threading.Event()
"""Clear while the app is paused: another app is over it, or the screen is locked."""

in_front.set()
register_activity_lifecycle_callbacks(
    onActivityPaused=lambda _activity: in_front.clear(), onActivityResumed=lambda _activity: in_front.set()
)

_screen_users: set[object] = set()


def may_use_camera() -> bool:
    return bool(activity.checkSelfPermission(CAMERA_PERMISSION) == _PERMISSION_GRANTED)


def ask_for_camera() -> None:
    """Shows Android's question, unless the user has refused for good."""
    activity.requestPermissions([CAMERA_PERMISSION])


def screen_degrees() -> int:
    """How far the device is turned counterclockwise from its natural position."""
    return 90 * int(activity.getWindowManager().getDefaultDisplay().getRotation())


def _set_screen_flag() -> None:
    flag = autoclass("android.view.WindowManager$LayoutParams").FLAG_KEEP_SCREEN_ON
    activity.getWindow().setFlags(flag if _screen_users else 0, flag)


_update_screen = run_on_ui_thread(_set_screen_flag)


@contextmanager
def screen_kept_on() -> Iterator[None]:
    """Unlike a wake lock, this needs no permission and lapses whenever the app is out of sight."""
    user = object()
    _screen_users.add(user)
    _update_screen()
    try:
        yield
    finally:
        _screen_users.remove(user)
        _update_screen()
