name: Pages

# The README says what the repository's settings must allow.
on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    # The first run compiles OpenCV.
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - name: Keep the compiled OpenCV between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/nessie-companion/web
          key: web-${{ hashFiles('tools/web/opencv.py', 'tools/web/packages.py') }}
          restore-keys: web-
      - name: Build
        run: PATH="$RUNNER_TEMP/bin:$PATH" make web
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
