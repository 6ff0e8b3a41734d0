"""Builds the builder's page."""
