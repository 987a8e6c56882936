# `make demo` and `make test` need only Python 3.11 or later. Override these as in `make test VENV=/tmp/env`.
PYTHON ?= python3
VENV ?= .venv

BIN := $(VENV)/bin
NODE_BIN := $(VENV)/node/node_modules/.bin

# The tests start Turnwright many times, and would compile it anew each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint lint-scripts docs bench trials

demo: $(VENV)/.installed
	"$(BIN)/turnwright" demo

test: $(VENV)/.installed-dev
	"$(BIN)/python" -m pytest -n auto --dist worksteal

lint: $(VENV)/.installed-dev lint-scripts
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy" --strict turnwright
	"$(BIN)/lint-imports"

# The browser's scripts are served as they are written. Only these checks of them need Node.js and npm.
lint-scripts: $(VENV)/node/.installed
	"$(NODE_BIN)/biome" check --error-on-warnings
	"$(NODE_BIN)/tsc"

docs: $(VENV)/.installed-dev
	"$(BIN)/python" -m tests.docs.tables

bench: $(VENV)/.installed-all
	"$(BIN)/python" -m benchmarks $(ROWS)

trials: $(VENV)/.installed-dev
	"$(BIN)/python" -m trials $(TRIAL)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable .
	@touch "$@"

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch "$@" "$(VENV)/.installed"

$(VENV)/.installed-all: pyproject.toml | $(BIN)/pip
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable ".[dev,bench]"
	@touch "$@" "$(VENV)/.installed-dev" "$(VENV)/.installed"

$(VENV)/node/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "Checking the scripts needs Node.js 18 or later, with npm." >&2; exit 1; }
	mkdir -p "$(@D)"
	cp $^ "$(@D)"
	cd "$(@D)" && npm ci --ignore-scripts --no-audit --no-fund
	@touch "$@"

# Named for pip, which a half-made environment lacks, so that a failed attempt is made again.
$(BIN)/pip:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Turnwright needs Python 3.11 or later, but $(PYTHON) is $$("$(PYTHON)" --version 2>/dev/null || echo missing or too old)."; \
		echo "Install a newer one and name it, as in: make $(or $(MAKECMDGOALS),demo) PYTHON=python3.12"; \
		exit 1; } >&2
	"$(PYTHON)" -m venv "$(VENV)"
