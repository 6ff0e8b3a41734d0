"""What a pick has in the end: its profiles, rules and parts."""
