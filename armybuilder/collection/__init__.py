"""The models that a player owns, and what a list needs of them."""
