"""What the app needs from Android. Its modules can be imported only there."""

import os

ON_ANDROID = "ANDROID_ARGUMENT" in os.environ
"""python-for-android sets this before Python starts."""
