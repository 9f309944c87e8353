# The Android app. See docs/programmers/building.md.

[app]
title = Nessie Companion
package.name = companion
package.domain = org.nessie
version.regex = \nversion = "(.*)"
version.filename = %(source.dir)s/pyproject.toml

source.dir = .
source.exclude_dirs = benchmarks, bin, build, dist, docs, node_modules, tests, tools, venv, sample_images/photos, sample_images/stills, sample_images/unsorted
source.exclude_exts = md, pyc, spec
source.exclude_patterns = makefile, pyproject.toml, biome.json, package*.json, tsconfig.json

# Kivy brings in charset_normalizer, which the app never imports. Unless it is named here, this release
# of python-for-android picks a wheel of it that it then refuses to install.
requirements = python3, kivy, pyjnius, android, sqlite3, numpy, opencv, pillow, libzbar, pyzbar, platformdirs, polib, segno, webcolors, charset_normalizer

icon.filename = %(source.dir)s/companion/art/icon.png
presplash.filename = %(source.dir)s/companion/art/nessie.png
android.presplash_color = #A9E3EA
orientation = portrait, landscape, portrait-reverse, landscape-reverse
android.manifest.orientation = fullUser
fullscreen = 0

# No permission for the network or for storage: nothing leaves the device unless the user shares it.
android.permissions = android.permission.CAMERA
android.allow_backup = False

# From 35 on, Android draws the app under the system's bars.
android.api = 34
# NumPy's recipe needs 24.
android.minapi = 24
android.ndk_api = 24
android.archs = arm64-v8a
android.accept_sdk_license = True
android.release_artifact = apk

# The share sheet's file provider.
android.enable_androidx = True
android.gradle_dependencies = androidx.core:core:1.6.0
android.res_xml = tools/android/shared_paths.xml
p4a.hook = tools/android/hook.py

# The release whose recipes are Kivy 2.3.1, OpenCV 4.12 and NumPy 2.3.
p4a.branch = v2026.05.09

[buildozer]
log_level = 2
