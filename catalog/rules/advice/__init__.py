"""Ways to mend a list. They are found from the engine's primitives, and proven by evaluating them."""
