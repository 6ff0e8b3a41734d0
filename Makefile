# Needs only Python 3.11 or later. uv is installed into .tools, and the locked dependencies into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
UV_RELEASE := "uv>=0.9,<1"
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
RUN := $(UV) run --frozen --quiet
# Tests start Python many times. Without saved bytecode, each start compiles Django again.
test test-all: export PYTHONDONTWRITEBYTECODE :=

.PHONY: run test test-all lint lint-python lint-templates conformance corpus bench

run: $(UV)
	@test -d .venv || echo "Installing the dependencies into .venv"
	@$(RUN) --no-dev $(if $(DATABASE_URL),--extra postgres) armybuilder serve $(ARGS)

test: $(UV)
	$(RUN) pytest -n auto -m "not slow" $(ARGS)

test-all: $(UV)
	$(RUN) pytest -n auto $(ARGS)

lint: lint-python lint-templates
	$(RUN) pre-commit validate-config .pre-commit-config.yaml

lint-python: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python manage.py makemigrations --check --dry-run

lint-templates: $(UV)
	$(RUN) djlint templates --lint --check --rules .ci/template-rules.yaml

conformance: $(UV)
	@$(RUN) python -m tests.corpus.conformance

corpus: $(UV)
	@$(RUN) python -m tests.corpus.everything

bench: $(UV)
	@$(RUN) python -m tests.benchmarks $(ARGS)

# Debian's Python comes without ensurepip, which venv needs. There, pip or an installed uv will do.
$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Army Builder needs Python 3.11 or later. Name yours, as in: make run PYTHON=python3.12" >&2; exit 1; }
	@echo "Installing uv into .tools" >&2
	@if $(PYTHON) -c 'import ensurepip' 2>/dev/null; then \
		$(PYTHON) -m venv --clear .tools && .tools/bin/python $(PIP_INSTALL) $(UV_RELEASE); \
	elif $(PYTHON) -c 'import pip' 2>/dev/null; then \
		$(PYTHON) $(PIP_INSTALL) --upgrade --target .tools $(UV_RELEASE); \
	elif command -v uv >/dev/null; then \
		mkdir -p .tools/bin && ln -sf "$$(command -v uv)" $(UV); \
	else \
		echo "This Python has neither venv nor pip. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; \
	fi
