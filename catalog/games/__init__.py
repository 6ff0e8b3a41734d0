"""A game's life in the database: drafts, importing, indexing and publishing."""
