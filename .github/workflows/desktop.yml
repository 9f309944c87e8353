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
          - {system: ubuntu-22.04, name: linux}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install . "pyinstaller>=6.11"
      - run: python -m PyInstaller --noconfirm tools/desktop/nessie.spec
      - name: Referee the demo with the built app
        run: dist/nessie-companion/nessie demo --no-window | grep '^Winner'
      # An artifact keeps neither links nor the right to run a file, so those go in an archive.
      - if: runner.os == 'macOS'
        run: mkdir download && ditto -c -k --keepParent "dist/Nessie Companion.app" download/nessie-companion.zip
      - if: runner.os == 'Linux'
        run: mkdir download && tar -czf download/nessie-companion.tar.gz -C dist nessie-companion
      - if: runner.os == 'Windows'
        run: mv dist/nessie-companion download
      - uses: actions/upload-artifact@v4
        with:
          name: nessie-companion-${{ matrix.name }}
          path: download
          if-no-files-found: error
