# Uses the uv on PATH, or else installs one into .uv/ with Python's own pip.
PYTHON ?= python3
UV := $(shell command -v uv || echo .uv/bin/uv)
RUN = $(UV) run --frozen

.PHONY: demo doctor run test lint bench kills screenshots

demo: | $(UV)
	$(RUN) corpsman demo $(ARGS)

doctor: | $(UV)
	$(RUN) --no-dev corpsman doctor $(ARGS)

run: | $(UV)
	$(RUN) --no-dev corpsman run $(ARGS)

# The tests start many Pythons. Containers often turn the bytecode cache off, and each would then compile discord.py.
test: | $(UV)
	PYTHONDONTWRITEBYTECODE= $(RUN) pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: | $(UV)
	$(UV) lock --check --offline
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python -m tools.feature_names

bench: | $(UV)
	$(RUN) python -m benchmarks $(ARGS)

kills: | $(UV)
	KILLS=200 $(RUN) pytest tests/process/test_crashes.py -k random_points -s

screenshots: | $(UV)
	$(RUN) python -m tests.browser.screenshots docs/images

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
