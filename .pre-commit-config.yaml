# Switch on with `.venv/bin/pre-commit install`. The hooks are the two halves of `make lint`, so nothing is fetched.
repos:
  - repo: local
    hooks:
      - id: lint-python
        name: ruff, mypy, import-linter and migrations
        entry: make lint-python
        language: system
        types_or: [python, toml]
        pass_filenames: false
      - id: lint-templates
        name: djlint
        entry: make lint-templates
        language: system
        types_or: [html, toml]
        pass_filenames: false
