"""What a game says, compiled from any format."""
