"""The Android app's entry point; python-for-android wants it here, by this name. Elsewhere run `nessie`."""

from companion.android.start import prepare

prepare()

from companion.app.shell import NessieApp  # noqa: E402  It reads the settings, whose place `prepare` sets.

NessieApp().run()
