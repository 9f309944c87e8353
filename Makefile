PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo run test lint screenshots web test-web

demo: $(INSTALLED)
	$(BIN)/nessie demo

run: $(INSTALLED)
	$(BIN)/nessie

test: $(INSTALLED)
	$(BIN)/pytest -q -rfEs -n 2 --dist loadfile

lint: $(INSTALLED) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

web: $(INSTALLED)
	$(BIN)/python -m tools.web

test-web: web
	$(BIN)/pytest -q -rfEs -n 2 --dist worksteal tests/site/test_*.py

screenshots: $(INSTALLED)
	$(BIN)/python -m tools.screenshots

node_modules: package.json
	npm install --silent
	touch $@

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
