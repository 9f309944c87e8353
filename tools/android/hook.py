"""Declares the file provider that the share sheet needs. buildozer.spec has no setting for that."""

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


def before_apk_assemble(_toolchain: object) -> None:
    """python-for-android calls this in the Gradle project, just after it has written the manifest afresh."""
    manifest = Path("src/main/AndroidManifest.xml")
    before, end, after = manifest.read_text(encoding="utf-8").rpartition("</application>")
    if not end:
        raise RuntimeError(f"{manifest.absolute()} has no application element.")
    manifest.write_text(before + PROVIDER + end + after, encoding="utf-8")
