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
      # Android upgrades an app, and so keeps its games, only from one that was signed with the same key.
      - name: Refuse to build without the publisher's key
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          if [[ -z $KEYSTORE || -z $PASSWORD ]]; then
            echo "::error::Set the secrets ANDROID_KEYSTORE and ANDROID_KEYSTORE_PASSWORD. See docs/programmers/building.md."
            exit 1
          fi
          base64 --decode <<< "$KEYSTORE" > "$RUNNER_TEMP/release.keystore"
          keytool -list -keystore "$RUNNER_TEMP/release.keystore" -storepass:env PASSWORD -alias nessie
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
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
        uses: actions/cache@v5
        with:
          path: ~/.buildozer
          key: buildozer-${{ hashFiles('buildozer.spec') }}
      - name: Build
        env:
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/release.keystore
          P4A_RELEASE_KEYALIAS: nessie
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          source "$RUNNER_TEMP/buildozer/bin/activate"
          buildozer android release
      - uses: actions/upload-artifact@v6
        with:
          name: nessie-companion-apk
          path: bin/*-release.apk
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: apk
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" --clobber ./*
