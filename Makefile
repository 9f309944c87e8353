PYTHON ?= python3
BIN := .venv/bin
APP := .venv/app
INSTALLED := .venv/installed
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
BOXES ?= wild-1824 wild-1825 wild-1826 wild-1827 wild-1828 wild-1829 wild-1830 wild-1831

.PHONY: demo run test lint accuracy screenshots web test-web

demo: $(APP)
	$(BIN)/nessie demo

run: $(APP)
	$(BIN)/nessie

test: $(INSTALLED)
	$(BIN)/pytest -q -rfEs -n 2 --dist loadfile

lint: $(INSTALLED) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

accuracy: $(INSTALLED)
	$(BIN)/python -m benchmarks.accuracy $(BOXES) --stills 5 --kinds plain hard --jobs 2

web: $(INSTALLED)
	$(BIN)/python -m tools.web

test-web: web
	$(BIN)/pytest -q -rfEs -n 2 --dist worksteal tests/site/test_*.py

screenshots: $(INSTALLED)
	$(BIN)/python -m tools.screenshots

node_modules: package.json
	npm install --silent
	touch $@

$(APP): pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[dev]'
	touch $@ $(APP)
