"""What can be added to a list, and at what price."""
