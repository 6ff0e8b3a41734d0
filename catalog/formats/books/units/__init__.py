"""Reads a unit: its models, kit, prices and options."""
