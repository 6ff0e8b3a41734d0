"""The pack format: a whole game in one YAML file."""
