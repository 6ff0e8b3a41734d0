"""A PDF's pages as text, in reading order."""
