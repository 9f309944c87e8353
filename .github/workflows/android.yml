name: Android

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    # OpenCV is compiled from source.
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev \
            libssl-dev libtool pkg-config unzip zip zlib1g-dev
          python -m venv "$RUNNER_TEMP/buildozer"
          "$RUNNER_TEMP/buildozer/bin/pip" install buildozer==1.6.0 "cython<3" setuptools
      - name: Keep the SDK and NDK between runs
        uses: actions/cache@v4
        with:
          path: ~/.buildozer
          key: buildozer-${{ hashFiles('buildozer.spec') }}
      - name: Build
        run: |
          source "$RUNNER_TEMP/buildozer/bin/activate"
          buildozer android debug
      - uses: actions/upload-artifact@v4
        with:
          name: nessie-companion-apk
          path: bin/*.apk
          if-no-files-found: error
