"""How a page is laid out: its lines, tables, labels and entries."""
