"""What pages and sheets both show."""
