VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: install demo test lint catalogues

install: .venv/installed

.venv/python-$(VERSION):
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/installed: .venv/python-$(VERSION) pyproject.toml constraints.txt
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

# New messages come in untranslated, and the tests fail until they are filled in.
catalogues: install
	template=$$(mktemp) && trap 'rm "$$template"' EXIT && \
	$(BIN)/pybabel --quiet extract --no-default-keywords --keywords "say phrase say_count:1,2" \
		--add-comments Translators: --no-location --output-file "$$template" bot && \
	for file in bot/locales/*.po; do \
		$(BIN)/pybabel --quiet update --input-file "$$template" --output-file $$file \
			--locale "$$(sed -n 's/^"Language: \(.*\)\\n"/\1/p' $$file)" \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap || exit; \
	done
