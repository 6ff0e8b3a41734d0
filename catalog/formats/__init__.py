"""Bytes in and out. Nothing here knows of Django or the database."""
