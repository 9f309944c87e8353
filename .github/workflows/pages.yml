name: Pages

# In the repository's settings, under Pages, the source must be "GitHub Actions".
on:
  workflow_dispatch:
  push:
    branches: [main]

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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - name: Keep the compiled OpenCV between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/nessie-companion/web
          key: web-${{ hashFiles('tools/web/opencv.py', 'tools/web/packages.py') }}
          restore-keys: web-
      - name: Build
        run: PATH="$RUNNER_TEMP/bin:$PATH" make web
      - uses: actions/upload-pages-artifact@v3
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
        uses: actions/deploy-pages@v4
