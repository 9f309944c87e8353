PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo run test lint screenshots

demo: $(INSTALLED)
	$(BIN)/nessie demo

run: $(INSTALLED)
	$(BIN)/nessie

test: $(INSTALLED)
	$(BIN)/pytest -q -rfEs -n 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

screenshots: $(INSTALLED)
	$(BIN)/python -m tools.screenshots

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
