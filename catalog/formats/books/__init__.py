"""Reads army book pages."""
