PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@

# Through the environment and unexpanded, so that quotes and dollar signs in a post stay text.
override DEMO_POST := $(value POST)
export DEMO_POST
unexport POST
demo: install
	@$(BIN)/factstop demo -- "$$DEMO_POST"

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
