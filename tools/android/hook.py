"""Declares the share sheet's file provider, and the use of speech. buildozer.spec has no setting for them."""

from pathlib import Path

PROVIDER = """
        <provider android:name="androidx.core.content.FileProvider"
                  android:authorities="${applicationId}.files"
                  android:exported="false"
                  android:grantUriPermissions="true">
            <meta-data android:name="android.support.FILE_PROVIDER_PATHS"
                       android:resource="@xml/shared_paths" />
        </provider>
"""
QUERIES = """
    <queries><intent><action android:name="android.intent.action.TTS_SERVICE" /></intent></queries>
"""
"""From Android 11 on, an app sees only the speech engines that it asks for."""


def before_apk_assemble(_toolchain: object) -> None:
    """python-for-android calls this in the Gradle project, just after it has written the manifest afresh."""
    manifest = Path("src/main/AndroidManifest.xml")
    before, end, after = manifest.read_text(encoding="utf-8").rpartition("</application>")
    if not end:
        raise RuntimeError(f"{manifest.absolute()} has no application element.")
    manifest.write_text(before + PROVIDER + end + QUERIES + after, encoding="utf-8")
