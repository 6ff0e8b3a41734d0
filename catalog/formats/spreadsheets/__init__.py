"""A game, or any of its parts, to and from CSV, TSV and XLSX."""
