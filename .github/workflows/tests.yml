name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.14"]
        include:
          - {system: macos-15-intel, python: "3.13"}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ffmpeg libzbar0 fonts-noto-core fonts-noto-cjk espeak-ng \
            libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libmtdev1
      - if: runner.os == 'macOS'
        run: brew install ffmpeg zbar
      - if: runner.os == 'Windows'
        # The runner has no graphics card, so Kivy draws through Direct3D's software renderer.
        shell: pwsh
        run: |
          choco install --no-progress ffmpeg
          Add-Content $env:GITHUB_ENV "KIVY_GL_BACKEND=angle_sdl2"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest -q -rfEs -n 2 --dist loadfile
      - run: nessie demo --no-window
