"""A list laid over its game: what it costs, and what it breaks."""
