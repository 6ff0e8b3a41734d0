"""A player's choices, and changes to them."""
