"""A collection as a spreadsheet. `reading` finds its rows, and `matching` their units."""
