"""What buildozer.spec has no setting for: the file provider, the use of speech, and licenses."""

import re
import shutil
from pathlib import Path
from typing import Any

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

SOURCES = (
    "other_builds/*/*/*/*",
    "bootstrap_builds/*/jni/*/*",
    "bootstrap_builds/*/jni/*/external/*/*",
    "python-installs/*/*/*.dist-info/**/*",
)
"""The top files of recipes, of SDL and its codecs, and of pure Python packages."""


def _copy_licenses(builds: Path) -> None:
    for path in (path for pattern in SOURCES for path in builds.glob(pattern)):
        if path.is_file() and re.match("LICEN[CS]E|COPYING|COPYRIGHT|NOTICE", path.name, re.IGNORECASE):
            copy = Path("src/main/assets/licenses", path.relative_to(builds))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def before_apk_assemble(toolchain: Any) -> None:
    """python-for-android calls this in the Gradle project, just after it has written the manifest afresh."""
    manifest = Path("src/main/AndroidManifest.xml")
    before, end, after = manifest.read_text(encoding="utf-8").rpartition("</application>")
    if not end:
        raise RuntimeError(f"{manifest.absolute()} has no application element.")
    manifest.write_text(before + PROVIDER + end + QUERIES + after, encoding="utf-8")
    _copy_licenses(Path(toolchain.ctx.build_dir))
