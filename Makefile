PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: play test lint check bench playthroughs recording

play: .venv/.play
	@$(BIN)/solo

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

bench: .venv/.play
	@status=0; for each in benchmarks/*.py; do $(BIN)/python $$each || status=1; done; exit $$status

playthroughs: .venv/.play
	$(BIN)/python tools/record.py

recording: .venv/.play
	$(BIN)/python tools/film.py

.venv/.play: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev: .venv/.play
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	@touch $@
