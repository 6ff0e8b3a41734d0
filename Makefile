# Needs only Python 3.11 or later. uv is installed into .tools, and the locked dependencies into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --frozen --quiet

.PHONY: run test lint conformance corpus bench

run: $(UV)
	$(RUN) --no-dev armybuilder serve $(ARGS)

test: $(UV)
	$(RUN) pytest $(ARGS)

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python manage.py makemigrations --check --dry-run

conformance: $(UV)
	@$(RUN) python -m tests.corpus.conformance

corpus: $(UV)
	@$(RUN) python -m tests.corpus.everything

bench: $(UV)
	@$(RUN) python -m tests.benchmarks $(ARGS)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check "uv>=0.9,<1"
