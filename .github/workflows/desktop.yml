name: Desktop app

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows-2025, name: windows}
          - {system: macos-15, name: mac-apple-silicon}
          - {system: macos-15-intel, name: mac-intel}
          # The app runs only where the C library is as new as that of the system that built it.
          - {system: ubuntu-24.04, name: linux}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # With no graphics card, Kivy's usual backend waits for a click as PyInstaller imports it.
      - if: runner.os == 'Windows'
        run: echo KIVY_GL_BACKEND=angle_sdl2 >> "$GITHUB_ENV"
      - run: python -m pip install . "pyinstaller>=6.11"
      - run: python -m PyInstaller --noconfirm tools/desktop/nessie.spec
      - name: Referee the demo with the built app
        run: dist/nessie-companion/nessie demo --no-window | grep '^Winner'
      # An artifact keeps neither links nor the right to run a file, so those go in an archive.
      - if: runner.os == 'macOS'
        run: mkdir download && ditto -c -k --keepParent "dist/Nessie Companion.app" download/nessie-companion-${{ matrix.name }}.zip
      - if: runner.os == 'Linux'
        run: mkdir download && tar -czf download/nessie-companion-linux.tar.gz -C dist nessie-companion
      - if: runner.os == 'Windows'
        run: mkdir download && 7z a download/nessie-companion-windows.zip ./dist/nessie-companion
      - uses: actions/upload-artifact@v6
        with:
          name: nessie-companion-${{ matrix.name }}
          path: download
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: app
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
