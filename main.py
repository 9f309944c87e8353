"""The Android app's entry point; python-for-android wants it here, by this name. Elsewhere run `nessie`."""

from companion.android.start import start

start()
