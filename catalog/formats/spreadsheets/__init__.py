"""Units and weapons, to and from CSV, TSV and XLSX."""
